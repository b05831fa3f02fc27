package ruby

import (
	_ "embed"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
)

//go:embed bases.txt
var bases string

var libraryBase = lang.LibraryBases(bases)

var objects = &lang.Objects{
	HasAlways: hasAlways,
	// A class with a new of its own may give an instance of any other.
	CatchAlls: []string{"method_missing", "const_missing", instantiation},
	Stems:     stems,
	Base:      libraryBase,
}

func hasAlways(name string) bool { return isBuiltin(name) || libraryBase("Object").Has(name) }

// What Rails puts around the name of a column, an association or a value of an enumeration.
var (
	derivedPrefixes = strings.Fields(`build_ create_ reload_ reset_ restore_ clear_ not_ with_ with_attached_ find_by_ saved_change_to_
		will_save_change_to_ autosave_associated_records_for_ validate_associated_records_for_ authenticate_`)
	derivedSuffixes = strings.Fields(`s es _id _ids _type _was _changed _change _will_change _before_type_cast _before_last_save
		_in_database _for_database _previously_changed _previously_was _previous_change _change_to_be_saved _came_from_user
		_confirmation _attachment _attachments _blob _blobs`)
)

func stems(name string) []string {
	found := []string{strings.TrimRight(name, "?!=")}
	for _, prefix := range derivedPrefixes {
		if stem, has := strings.CutPrefix(found[0], prefix); has {
			found = append(found, stem)
		}
	}
	for _, whole := range found {
		for _, suffix := range derivedSuffixes {
			if stem, has := strings.CutSuffix(whole, suffix); has {
				found = append(found, stem, stem+"s") // has_many :orders gives order_ids.
			}
		}
	}
	return found
}

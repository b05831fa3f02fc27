package golang

import (
	_ "embed"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// tagMark stands among a field's marks for its struct tag.
const tagMark = "tag"

var weighHook = lang.ByHookName(`ServeHTTP Describe Collect Scan Value TableName Before* After* Validate Render Bind Reconcile`)

var blindSpots = []lang.BlindSpot{
	{
		ID: "struct-tag", Note: "it has a struct tag, by which an encoder may read or fill it", Wakes: lang.WithType, Values: true,
		Fires: func(s lang.Subject) bool { return slices.Contains(s.Marks(), tagMark) },
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "standard-interface", Note: "it completes an interface of the standard library, whose code may call it", Wakes: lang.WithType,
		Fires: func(s lang.Subject) bool { return isExportedMethod(s) && completesStandardInterface(s) },
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "encoding-hook", Note: "encoders and loggers call methods of this name on any value that they meet", Wakes: lang.WithType,
		Fires: func(s lang.Subject) bool { return isExportedMethod(s) && isEncodingHook(s.Name()) },
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "handed-out", Note: "its type is given to third-party code, which may call it through an interface", Wakes: lang.WithType,
		Fires: func(s lang.Subject) bool { return isExportedMethod(s) && s.HandedOut() },
		Weigh: weighHook,
	},
	{
		ID: "outside-embedding", Note: "its type embeds an outside one, so it may stand in for an outside interface", Wakes: lang.WithType,
		Fires: func(s lang.Subject) bool { return isExportedMethod(s) && len(s.OutsideBases()) > 0 },
		Weigh: weighHook,
	},
	{
		ID: "linker-export", Note: "a directive lets C, WebAssembly or another package call it by name", Wakes: lang.WithAnything,
		Fires: func(s lang.Subject) bool {
			return slices.ContainsFunc(s.Marks(), func(mark string) bool { return mark == "export" || mark == "go:wasmexport" || mark == "go:linkname" })
		},
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "plugin-symbol", Note: "its package may be built as a plugin, whose exports are looked up by name",
		Wakes: lang.WithAnything, Values: true,
		Fires: func(s lang.Subject) bool {
			isLookedUp := s.Decl().Flags.Has(facts.Exported) && s.Owner() == nil && !s.Decl().Kind.IsType()
			return isLookedUp && s.File().Package == "main" && s.FamilyImports("plugin")
		},
	},
	{
		ID: "mage-target", Note: "mage runs the exported functions of a magefile by name", Wakes: lang.WithProcess,
		Fires: func(s lang.Subject) bool {
			return s.Decl().Flags.Has(facts.Exported) && strings.Contains(s.Path(), "magefile")
		},
		Weigh: lang.Always(lang.Expected),
	},
}

var textRules = []lang.TextRule{
	{
		ID: "template", What: "a template",
		Matches: func(file string) bool {
			switch path.Ext(file) {
			case ".tmpl", ".tpl", ".gotmpl", ".gohtml", ".html", ".htm", ".template", ".gotxt", ".txt", ".yaml", ".yml":
				return true
			}
			return false
		},
		Reaches: func(s lang.Subject, line string) bool {
			return s.Decl().Flags.Has(facts.Exported) && s.Owner() != nil && strings.Contains(line, "."+s.Name()) && strings.Contains(line, "{{")
		},
	},
	{
		ID: "assembly", What: "assembly", Code: true,
		Matches: func(file string) bool { return strings.HasSuffix(file, ".s") },
		Reaches: func(s lang.Subject, line string) bool {
			return s.Owner() == nil && strings.Contains(line, "·"+s.Name()) && !strings.HasPrefix(line, "TEXT")
		},
	},
	{
		ID: "generator-source", What: "source that is turned into Go", Code: true,
		Matches: func(file string) bool { return strings.HasSuffix(file, ".templ") || strings.HasSuffix(file, ".qtpl") },
	},
}

func isExportedMethod(s lang.Subject) bool {
	d := s.Decl()
	return d.Kind == facts.KindMethod && d.Flags&(facts.Exported|facts.Abstract) == facts.Exported
}

func isEncodingHook(name string) bool {
	return strings.HasPrefix(name, "Marshal") || strings.HasPrefix(name, "Unmarshal") || strings.HasPrefix(name, "XXX_") ||
		slices.Contains([]string{"IsZero", "Equal", "Cause", "ProtoMessage", "ProtoReflect", "GRPCStatus", "CodecEncodeSelf", "CodecDecodeSelf"}, name)
}

//go:generate go run ../../tools/gointerfaces interfaces.txt

// interfaceList has a line for each interface in the standard library: its methods, as Name/parameters/results.
//
//go:embed interfaces.txt
var interfaceList string

var interfacesByMethod = sync.OnceValue(func() map[string][][]string {
	byMethod := map[string][][]string{}
	for line := range strings.Lines(interfaceList) {
		methods := strings.Fields(line)
		for _, method := range methods {
			byMethod[method] = append(byMethod[method], methods)
		}
	}
	return byMethod
})

func completesStandardInterface(s lang.Subject) bool {
	d, owner := s.Decl(), s.Owner()
	results := 1
	switch result := s.File().Exprs[d.Value]; result.Op {
	case facts.OpNothing:
		results = 0
	case facts.OpTuple:
		results = int(result.List.Len)
	default:
	}
	shape := s.Name() + "/" + strconv.Itoa(int(d.Params.Len)) + "/" + strconv.Itoa(results)
	return slices.ContainsFunc(interfacesByMethod()[shape], func(methods []string) bool {
		return owner == nil || !slices.ContainsFunc(methods, func(method string) bool {
			name, _, _ := strings.Cut(method, "/")
			return !owner.HasMember(name)
		})
	})
}

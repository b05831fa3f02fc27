package search

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/words"
)

// field is a column of the full-text table.
type field int

const (
	nameField field = iota
	// ownerField names the types and functions around a symbol.
	ownerField
	// summaryField is the first sentence of a doc comment, and docField the words that only the rest has.
	summaryField
	signatureField
	docField
	// wholeField holds the identifiers of all the others that were split into parts.
	wholeField
	fieldCount
)

func (f field) String() string {
	return [fieldCount]string{"name", "owner", "summary", "signature", "doc", "whole"}[f]
}

// document is one row of the full-text table: a symbol, or a file's own doc comment.
type document struct {
	fields [fieldCount]string
	shape  shape
}

// shape is what ranking needs to know of a document, so that only the best are ever loaded.
type shape struct {
	decl                    facts.DeclID
	kind                    facts.Kind
	nameWords, summaryWords uint8
	isTestCode              bool
}

const shapeSize = 8

func (s shape) appendTo(data []byte) []byte {
	isTestCode := byte(0)
	if s.isTestCode {
		isTestCode = 1
	}
	return append(binary.LittleEndian.AppendUint32(data, uint32(s.decl)), byte(s.kind), s.nameWords, s.summaryWords, isTestCode)
}

func shapeAt(data []byte, i int) shape {
	data = data[i*shapeSize:]
	return shape{facts.DeclID(binary.LittleEndian.Uint32(data)), facts.Kind(data[4]), data[5], data[6], data[7] != 0}
}

// documents describes a file's symbols. It depends on the file's bytes alone, so it is stored by blob.
func documents(file *facts.File, text []byte) []document {
	var all []document
	for id := range file.Decls {
		d := &file.Decls[id]
		if d.Flags.Has(facts.Hidden) && id > 0 {
			continue
		}
		name, signature, doc := file.Name(d.Name), Slice(text, d.Signature), Slice(text, d.Doc)
		nameWords, summary := distinct(words.Of(name)), distinct(words.Of(FirstSentence(doc)))
		lists := [fieldCount][]string{
			nameField: nameWords, ownerField: words.Of(owners(file, d)), summaryField: summary,
			signatureField: without(words.Of(signature), nameWords), docField: without(words.Of(doc), summary),
			wholeField: distinct(slices.Concat(words.Compounds(name), words.Compounds(signature), words.Compounds(doc))),
		}
		next := document{shape: shape{
			decl: facts.DeclID(id), kind: d.Kind, isTestCode: d.Flags.Has(facts.TestCode),
			nameWords: uint8(min(len(nameWords), math.MaxUint8)), summaryWords: uint8(min(len(summary), math.MaxUint8)),
		}}
		for f, list := range lists {
			next.fields[f] = strings.Join(list, " ")
		}
		all = append(all, next)
	}
	return all
}

// Slice returns a range of a file's text, or "" if the text could not be read.
func Slice(text []byte, at facts.Bytes) string {
	if at.Start > at.End || int(at.End) > len(text) {
		return ""
	}
	return string(text[at.Start:at.End])
}

// owners names the nearest few declarations around d.
func owners(file *facts.File, d *facts.Decl) string {
	const nearest = 2
	names := []string{file.Name(d.Qualifier)}
	for at := d.Parent; at != 0 && len(names) <= nearest; at = file.Decls[at].Parent {
		names = append(names, file.Name(file.Decls[at].Name))
	}
	return strings.Join(names, " ")
}

func without(list, sorted []string) []string {
	return slices.DeleteFunc(distinct(list), func(word string) bool {
		_, found := slices.BinarySearch(sorted, word)
		return found
	})
}

package jvm

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/words"
)

// wholeReaders are the methods of serializers, mappers and reflection that use private fields too.
var wholeReaders = lang.WordSet(`toJson toJsonTree fromJson getAdapter adapter toJSONString parseObject toXML fromXML
	writeValue writeValueAsString writeValueAsBytes readValue readValues readerFor convertValue valueToTree treeToValue updateValue
	marshal unmarshal dump dumpAsMap loadAs writeObject writeClassAndObject encodeToString decodeFromString
	reflectionEquals reflectionHashCode reflectionToString copyProperties usingRecursiveComparison refEq
	getFields getDeclaredFields getRecordComponents getAllFields getAllFieldsList doWithFields
	respond receive bodyValue bodyToMono toObject getForObject postForObject getForEntity postForEntity convertAndSend`)

func readsWhole(_, name string) lang.Whole {
	if wholeReaders()[name] {
		return lang.AllFields
	}
	return lang.NoFields
}

func isInstanceField(s lang.Subject) bool {
	return s.Decl().Kind == facts.KindField && !s.Decl().Flags.Has(facts.Static) && s.Owner() != nil
}

// isMappedField leaves out the fields of a container's beans, which are filled only if they are annotated themselves.
func isMappedField(s lang.Subject) bool {
	mapsFields := func(name string) bool {
		isBean := words.HasSuffix(name, "Service", "Component", "Controller", "Repository", "Configuration", "Application", "Singleton", "Test")
		return !isBean && !isInert(name) || name == "Getter" || name == "Setter"
	}
	return s.Decl().Kind.HoldsValue() && isScanned(s) || isInstanceField(s) && hasMark(s.Owner(), mapsFields)
}

func isSerialField(s lang.Subject) bool {
	if s.Decl().Kind.HoldsValue() && isNamed(s, "serialVersionUID", "serialPersistentFields", "CREATOR") {
		return true
	}
	if !isInstanceField(s) {
		return false
	}
	file := s.File()
	return slices.ContainsFunc(file.Operands(s.Owner().Decl().Bases), func(base facts.Operand) bool {
		return strings.HasSuffix(file.Name(file.Exprs[base.Expr].Name), "Serializable")
	})
}

package markup

import "strings"

// Vue takes a single-file component apart.
func Vue(source []byte) Component {
	parts := split(source, syntax{open: "{{", text: vueText, element: vueElement})
	parts.JoinsTags = true
	return parts
}

func vueText(s *scanner) {
	s.at += len("{{")
	s.expression(s.until("}}"))
}

func vueElement(s *scanner, t tag) {
	if name := t.name.text; isComponent(name) || strings.Contains(name, "-") {
		s.name(Camel(name, !strings.Contains(name, ".")), t.name.offset, "(...[]);")
	} else if name != "template" {
		// A lower-case tag may still be a component that the script declares with a capital.
		s.name(Camel(name, true), t.name.offset, ";")
	}
	for _, a := range t.attributes {
		vueAttribute(s, a)
	}
}

func vueAttribute(s *scanner, a attribute) {
	name := a.name.text
	if _, argument, dynamic := strings.Cut(name, "["); dynamic {
		argument, _, _ = strings.Cut(argument, "]")
		s.expression(span{argument, a.name.offset})
	}
	directive, argument, _ := strings.Cut(name, ":")
	directive, _, _ = strings.Cut(directive, ".")
	switch {
	case name == "ref":
		s.name(a.value.text, a.value.offset, ";")
	case strings.HasPrefix(name, "@") || directive == "v-on" && argument != "":
		if isPath(strings.TrimSpace(a.value.text)) {
			// The handler only names a function, which Vue then calls.
			s.emit("", a.value, "(...[]);")
		} else {
			s.emit("{", a.value, "};")
		}
	case strings.HasPrefix(name, "#") || directive == "v-slot" || name == "slot-scope":
		s.pattern(a.value)
	case directive == "v-for":
		for _, keyword := range [...]string{" in ", " of ", " in\n", " of\n"} {
			if at := strings.Index(a.value.text, keyword); at >= 0 {
				s.bind(a.value.text[:at])
				s.dismissSpan(span{a.value.text[:at+len(keyword)], a.value.offset})
				s.expression(a.value.from(at + len(keyword)))
				return
			}
		}
		s.bind(a.value.text)
		s.names(a.value)
	case (directive == "" || directive == "v-bind") && a.value.text == "":
		argument, _, _ = strings.Cut(argument, ".")
		s.emit("({", span{Camel(argument, false), a.name.offset}, "});")
	case directive == "":
		s.expression(a.value)
	case strings.HasPrefix(directive, "v-"):
		s.name(Camel(directive, false), a.name.offset, ";")
		s.expression(a.value)
	default:
		s.dismissSpan(a.value)
	}
}

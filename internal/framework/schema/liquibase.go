package schema

import (
	"bytes"
	"encoding/xml"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/zeroproof/zeroproof/internal/lexer"
)

const changelogs names = ".xml .yaml .yml .json"

// readChangelog reads each change set of a Liquibase changelog as a part.
func (m *Migration) readChangelog(extension string, content []byte) {
	if !bytes.Contains(content, []byte("databaseChangeLog")) {
		return
	}
	var w callWriter
	var document yaml.Node
	if extension == ".xml" {
		w.writeXML(content)
	} else if yaml.Unmarshal(content, &document) == nil {
		w.writeYAML(&document)
	}
	whole := code{w.tokens.Linked(), lexer.Braced}
	m.grows = true
	for i := 0; i < len(whole.Tokens); i++ {
		if !whole.Is(i, "changeSet") {
			continue
		}
		inside := whole.Inside(i + 1)
		args := argumentsOf(inside)
		up := wayUp(whole.with(inside), &liquibase)
		m.Steps = append(m.Steps, liquibase.steps(up)...)
		m.parts = append(m.parts, part{
			id: args.text("id"), effect: partOfCode(up, true).effect,
			runsAgain: literal(args.named["runOnChange"]) == "true" || literal(args.named["runAlways"]) == "true",
		})
		i += len(inside)
	}
}

// callWriter writes a document as nested calls: dropColumn(tableName: "pots", column(name: "size")).
type callWriter struct {
	tokens lexer.Tokens
	line   int
}

func (w *callWriter) write(kind lexer.Kind, texts ...string) {
	for _, text := range texts {
		w.tokens = append(w.tokens, lexer.Token{Kind: kind, Text: text, Line: w.line})
	}
}

func (w *callWriter) open(name string) {
	w.write(lexer.Word, name)
	w.write(lexer.Sign, "(")
}

func (w *callWriter) close() { w.write(lexer.Sign, ")", ",") }

func (w *callWriter) argument(key, value string) {
	if key != "" {
		w.write(lexer.Word, key)
		w.write(lexer.Sign, ":")
	}
	w.write(lexer.String, value)
	w.write(lexer.Sign, ",")
}

func (w *callWriter) writeXML(content []byte) {
	decoder := xml.NewDecoder(bytes.NewReader(content))
	// The text is UTF-8 by now, whatever its header says.
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	for {
		w.line, _ = decoder.InputPos()
		token, err := decoder.Token()
		if err != nil {
			return
		}
		switch token := token.(type) {
		case xml.StartElement:
			w.open(token.Name.Local)
			for _, attribute := range token.Attr {
				w.argument(attribute.Name.Local, attribute.Value)
			}
		case xml.EndElement:
			w.close()
		case xml.CharData:
			if text := string(token); strings.TrimSpace(text) != "" {
				w.argument("", text)
			}
		}
	}
}

func (w *callWriter) writeYAML(node *yaml.Node) {
	if node.Kind != yaml.MappingNode {
		for _, item := range node.Content {
			w.writeYAML(item)
		}
		return
	}
	for i := 0; i+1 < len(node.Content); i += 2 {
		key, value := node.Content[i], node.Content[i+1]
		if w.line = key.Line; value.Kind == yaml.ScalarNode {
			w.argument(key.Value, value.Value)
			continue
		}
		w.open(key.Value)
		w.writeYAML(value)
		w.close()
	}
}

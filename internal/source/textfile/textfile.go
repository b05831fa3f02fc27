// Package textfile turns a file as it was saved into the text that it means.
package textfile

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns content as UTF-8 with LF line ends and no byte order mark. Clean text is returned as it is.
func Decode(content []byte) []byte {
	if !utf8.Valid(content) || bytes.HasPrefix(content, []byte("\uFEFF")) {
		content, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), content) // Neither decoder can fail.
		content = widenStrayBytes(content)
	}
	switch {
	case bytes.IndexByte(content, '\r') < 0:
		return content
	case bytes.IndexByte(content, '\n') < 0:
		return bytes.ReplaceAll(content, []byte("\r"), []byte("\n"))
	}
	return bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
}

// IsMarked reports whether content starts with the byte order mark of UTF-16, whose text looks binary until it is decoded.
func IsMarked(content []byte) bool {
	return bytes.HasPrefix(content, []byte("\xff\xfe")) || bytes.HasPrefix(content, []byte("\xfe\xff"))
}

// widenStrayBytes reads what is not UTF-8 as Latin-1. One replacement character for all would hide an edit to them.
func widenStrayBytes(content []byte) []byte {
	text := make([]byte, 0, 2*len(content))
	for len(content) > 0 {
		if content[0] < utf8.RuneSelf {
			text, content = append(text, content[0]), content[1:]
			continue
		}
		r, size := utf8.DecodeRune(content)
		if size == 1 {
			r = rune(content[0])
		}
		text, content = utf8.AppendRune(text, r), content[size:]
	}
	return text
}

// IsBinary says whether decoded content is not text. One NUL in a string literal does not make it so.
func IsBinary(content []byte) bool {
	head := content[:min(len(content), 8000)]
	if bytes.IndexByte(head, 0) < 0 {
		return false
	}
	controls := 0
	for _, c := range head {
		if c < '\t' || c > '\r' && c < ' ' {
			controls++
		}
	}
	return controls*100 > len(head)
}

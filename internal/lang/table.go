package lang

import "strings"

// Table reads lines such as "short char: int long", and gives each word before a colon the words after it.
func Table(text string) map[string][]string {
	table := map[string][]string{}
	for line := range strings.Lines(text) {
		keys, values, _ := strings.Cut(line, ":")
		for key := range strings.FieldsSeq(keys) {
			table[key] = strings.Fields(values)
		}
	}
	return table
}

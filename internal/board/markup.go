package board

import (
	"strconv"
	"strings"
)

// A markup collects HTML that is also well-formed XML.
type markup struct{ strings.Builder }

// text marks words that [markup.put] must escape.
type text string

// put writes strings as they are, text escaped, and integers in decimal.
func (m *markup) put(parts ...any) {
	for _, part := range parts {
		switch part := part.(type) {
		case string:
			m.WriteString(part)
		case int:
			m.WriteString(strconv.Itoa(part))
		case text:
			m.escape(string(part))
		default:
			panic("board: cannot write this type as markup")
		}
	}
}

func (m *markup) escape(s string) {
	for _, r := range s {
		switch {
		case r == '&':
			m.WriteString("&amp;")
		case r == '<':
			m.WriteString("&lt;")
		case r == '>':
			m.WriteString("&gt;")
		case r == '"':
			m.WriteString("&quot;")
		case r == '\n':
			m.WriteString("&#10;")
		case r < ' ' && r != '\t', r == 0xFFFE, r == 0xFFFF: // not allowed in XML
			m.WriteRune('\uFFFD')
		default:
			m.WriteRune(r)
		}
	}
}

// join runs parts together as [markup.put] does.
func join(parts ...any) string {
	var m markup
	m.put(parts...)
	return m.String()
}

// dotted writes numbers as "1.2.3", the form of keys and events.
func dotted(numbers ...int) string {
	return strings.Join(decimals(numbers), ".")
}

// list writes numbers as "1, 2 and 3", or with another conjunction.
func list(numbers []int, conjunction string) string {
	words := decimals(numbers)
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
	}
	return strings.Join(words, "")
}

func decimals(numbers []int) []string {
	words := make([]string, len(numbers))
	for i, n := range numbers {
		words[i] = strconv.Itoa(n)
	}
	return words
}

// either is a if the condition holds, and otherwise b.
func either[T any](condition bool, a, b T) T {
	if condition {
		return a
	}
	return b
}

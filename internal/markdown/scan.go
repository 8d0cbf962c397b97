package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// skipVerbatim returns the end of the construct at s[i] inside which Markdown means nothing: an
// escape, a code span, a formula, or a span's attributes with the bracket before them. If none
// begins there, it returns i+1.
//
// Tables and brackets are found before inline parsing, and use this to see what it will see.
func skipVerbatim(s string, i int) int {
	switch s[i] {
	case '\\':
		return min(i+2, len(s))
	case '`':
		end, _ := codeSpanEnd(s, i)
		return end
	case '$':
		end, _ := formulaEnd(s, i)
		return end
	case ']':
		if _, end := parseAttributes(s, i+1); end > 0 {
			return end
		}
	}
	return i + 1
}

// runOf returns the length of the run of c that begins at s[i].
func runOf(s string, i int, c byte) int {
	n := 0
	for i+n < len(s) && s[i+n] == c {
		n++
	}
	return n
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\n' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordRune(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// wordEnd returns the end of the word at s[i]. A character of joiners belongs to the word if more
// of the word follows it.
func wordEnd(s string, i int, joiners string) int {
	start := i
	for i < len(s) {
		r, size := utf8.DecodeRuneInString(s[i:])
		if !isWordRune(r) {
			next, _ := utf8.DecodeRuneInString(s[i+size:])
			if i == start || !strings.ContainsRune(joiners, r) || !isWordRune(next) {
				break
			}
		}
		i += size
	}
	return i
}

func skipSpace(s string, i int) int {
	for i < len(s) && isSpace(s[i]) {
		i++
	}
	return i
}

// byteAt returns s[i], or 0 beyond either end.
func byteAt(s string, i int) byte {
	if i < 0 || i >= len(s) {
		return 0
	}
	return s[i]
}

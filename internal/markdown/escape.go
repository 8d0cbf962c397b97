package markdown

import (
	"html"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/util"
)

func escape(s string) string { return html.EscapeString(s) }

// unescape resolves Markdown's backslashes and entities.
func unescape(s string) string {
	if strings.IndexByte(s, '\\') < 0 && strings.IndexByte(s, '&') < 0 {
		return s
	}
	var b strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' && util.IsPunct(byteAt(s, i+1)) {
			i++
		} else if text, length := entity(s[i:]); length > 0 {
			b.WriteString(text)
			i += length - 1
			continue
		}
		b.WriteByte(s[i])
	}
	return b.String()
}

// entity reads the &name; or &#number; that begins s, and returns its text and its length, or 0.
func entity(s string) (text string, length int) {
	if s[0] != '&' {
		return "", 0
	}
	name, _, closed := strings.Cut(s[1:min(len(s), 40)], ";")
	if !closed {
		return "", 0
	}
	digits, isNumber := strings.CutPrefix(name, "#")
	if !isNumber {
		if known, ok := util.LookUpHTML5EntityByName(name); ok {
			return string(known.Characters), len(name) + 2
		}
		return "", 0
	}
	base, most := 10, 7
	if byteAt(digits, 0)|0x20 == 'x' {
		digits, base, most = digits[1:], 16, 6
	}
	n, err := strconv.ParseUint(digits, base, 32)
	if err != nil || len(digits) > most {
		return "", 0
	}
	return withoutNUL(string(rune(n))), len(name) + 2
}

// withoutNUL keeps computed text from being taken for a gap.
func withoutNUL(s string) string { return strings.ReplaceAll(s, "\x00", "\uFFFD") }

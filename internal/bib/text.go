package bib

import (
	"fmt"
	"html"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A text is a piece of a reference, as HTML and as the same words without markup.
type text struct{ html, plain string }

func plain(s string) text { return text{html.EscapeString(s), s} }

func (t text) empty() bool { return t.html == "" }

func (t text) in(m markup) text {
	if t.empty() {
		return t
	}
	return text{m.open + t.html + m.close, t.plain}
}

// between adds words on either side of a text, if there is one.
func (t text) between(before, after string) text {
	if t.empty() {
		return t
	}
	return join("", plain(before), t, plain(after))
}

// join skips empty parts.
func join(separator string, parts ...text) text {
	var marked, bare []string
	for _, part := range parts {
		if !part.empty() {
			marked, bare = append(marked, part.html), append(bare, part.plain)
		}
	}
	return text{strings.Join(marked, html.EscapeString(separator)), strings.Join(bare, separator)}
}

// sentence ends a text with a full stop, unless it has an end of its own.
func (t text) sentence() text {
	if end := strings.TrimRight(t.plain, "”’\""); end != "" && strings.ContainsAny(end[len(end)-1:], ".?!") {
		return t
	}
	return t.between("", ".")
}

// link makes t lead to an address, if that is on the web.
func (t text) link(address string) text {
	if !isWeb(address) {
		return t
	}
	var escaped strings.Builder
	for _, c := range []byte(address) {
		if c <= ' ' || c > '~' || strings.IndexByte("\"<>\\^`{|}", c) >= 0 {
			fmt.Fprintf(&escaped, "%%%02X", c)
		} else {
			escaped.WriteByte(c)
		}
	}
	return t.in(markup{`<a href="` + html.EscapeString(escaped.String()) + `">`, "</a>"})
}

func isWeb(address string) bool {
	scheme, rest, _ := strings.Cut(address, "://")
	return rest != "" && (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https"))
}

// unprintable reports the characters that XML forbids, and so a feed cannot hold.
func unprintable(r rune) bool { return unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF }

var foldLetters = strings.NewReplacer("ł", "l", "ø", "o", "đ", "d", "ð", "d", "þ", "th", "ß", "ss", "æ", "ae", "œ", "oe", "ı", "i")

// sortKey files Érdi with Erdős, and O’Brien with Obrist.
func sortKey(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == ' ' {
			return r
		}
		return -1
	}, foldLetters.Replace(norm.NFD.String(strings.ToLower(s))))
}

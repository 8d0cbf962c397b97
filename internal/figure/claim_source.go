package figure

import (
	"slices"
	"strings"
	"unicode"
)

var keywords = strings.Fields("and break continue def elif else for if in lambda load not or pass return while")

// HighlightStarlark returns code as HTML, with chroma's classes. Chroma's own lexer would take
// longer over a claim's source than the audit does.
func HighlightStarlark(code string) Markup {
	var html strings.Builder
	previous := ""
	for code != "" {
		class, length := starlarkToken(code)
		token := code[:length]
		if previous == "def" && inWord(rune(token[0])) {
			class = "nf"
		}
		if class == "" {
			html.WriteString(Escape(token))
		} else {
			html.WriteString(`<span class="` + class + `">` + Escape(token) + "</span>")
		}
		if code = code[length:]; token != " " {
			previous = token
		}
	}
	return Markup(html.String())
}

// inWord takes in every letter beyond ASCII, so that no token ends inside a character.
func inWord(r rune) bool {
	return r == '_' || r > unicode.MaxASCII || unicode.IsLetter(r) || unicode.IsDigit(r)
}

// starlarkToken gives the class and the length of the token that code begins with.
func starlarkToken(code string) (class string, length int) {
	switch c := code[0]; {
	case c == '#':
		line, _, _ := strings.Cut(code, "\n")
		return "c", len(line)
	case c == '"' || c == '\'':
		return "s", stringLength(code)
	case !inWord(rune(c)):
		return "", 1
	}
	word := code[:len(code)-len(strings.TrimLeftFunc(code, inWord))]
	switch {
	case word[0] >= '0' && word[0] <= '9':
		class = "m"
	case word == "True" || word == "False" || word == "None":
		class = "kc"
	case slices.Contains(keywords, word):
		class = "k"
	}
	return class, len(word)
}

func stringLength(code string) int {
	quote := code[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(code, triple) {
		quote = triple
	}
	for i := len(quote); i < len(code); i++ {
		switch {
		case code[i] == '\\':
			i++
		case strings.HasPrefix(code[i:], quote):
			return i + len(quote)
		case code[i] == '\n' && len(quote) == 1:
			return i
		}
	}
	return len(code)
}

package bib

import (
	"regexp"
	"strings"

	"example.com/bouton/internal/tex"
)

// A macro is a command that a @preamble defines.
type macro struct {
	arguments int
	body      string
}

var definition = regexp.MustCompile(`\\(?:(?:re)?newcommand|providecommand|DeclareRobustCommand|g?def)\*?\s*(?:\{\s*\\([A-Za-z]+)\s*\}|\\([A-Za-z]+))\s*(?:\[([0-9])\]|((?:#[1-9])*))\s*\{`)

// define takes the simple definitions from a preamble. The rest of it is meant for LaTeX.
func (l *Library) define(preamble string) {
	for {
		at := definition.FindStringIndex(preamble)
		if at == nil {
			return
		}
		end := closingBrace(preamble, at[1]-1)
		if end < 0 {
			return
		}
		m := definition.FindStringSubmatch(preamble[at[0]:at[1]])
		arguments := len(m[4]) / 2
		if m[3] != "" {
			arguments = int(m[3][0] - '0')
		}
		l.macros[m[1]+m[2]] = macro{arguments, preamble[at[1]:end]}
		preamble = preamble[end+1:]
	}
}

// expand puts in the arguments. It gives up once the result is longer than limit.
func (m macro) expand(arguments []string, limit int) (string, bool) {
	var out strings.Builder
	for i := 0; i < len(m.body) && out.Len() <= limit; i++ {
		if m.body[i] == '#' && i+1 < len(m.body) && m.body[i+1] >= '1' && int(m.body[i+1]-'1') < len(arguments) {
			i++
			out.WriteString("{" + arguments[m.body[i]-'1'] + "}")
		} else {
			out.WriteByte(m.body[i])
		}
	}
	return out.String(), out.Len() <= limit
}

// closingBrace returns the index of the brace that matches s[open], or -1.
func closingBrace(s string, open int) int { return tex.GroupEnd(s, open) - 1 }

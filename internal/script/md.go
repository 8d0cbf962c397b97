package script

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"go.starlark.net/starlark"

	"example.com/bouton/internal/figure"
)

func init() { define("md(s)", (*essay).md) }

// markdown is the result of md.
type markdown struct {
	immutable
	text string
}

func (m markdown) String() string        { return m.text }
func (m markdown) Type() string          { return "markdown" }
func (m markdown) Hash() (uint32, error) { return starlark.String(m.text).Hash() }

func (m markdown) draw(e *essay) (figure.Fragment, error) {
	return figure.Fragment{{Kind: figure.Markdown, Text: m.text}}, e.budget().Check(len(m.text))
}

func (m markdown) phrase(*essay) figure.Fragment {
	return figure.Fragment{{Kind: figure.InlineMarkdown, Text: m.text}}
}

func (e *essay) md(c call) (starlark.Value, error) {
	var s string
	if err := c.unpack("s", &s); err != nil {
		return nil, err
	}
	if command := e.swallowedCommand(s); command != "" {
		return nil, c.fail(`write TeX in a raw string: r"…"`, "in this string, the %s of %s is a control character, not TeX", command[:2], command)
	}
	return markdown{text: clean(strings.ReplaceAll(s, "\r\n", "\n"))}, nil
}

// commandRemains matches what is left of a TeX command whose backslash began an escape. A tab or a
// line end may be meant, so those count only before the rest of a command that exists.
var commandRemains = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`([\a\x08\f\v][a-zA-Z]*|\r[a-zA-Z]+)|` +
		`(\t(?:imes|heta|au|o|op|ext[a-z]*|frac|binom|ilde|an|anh|riangle[a-z]*|herefore|ag|iny|t|hi(?:n|ck)[a-z]+|wohead[a-z]+)|` +
		`\n(?:e|eq|eg|u|ot|otin|abla|mid|i|[lg]eq(?:q|slant)?|less|gtr|cong|sim|parallel|prec|succ|exists|atural|su[bp]seteq|` +
		`(?:e|w|[lL]eft|[rR]ight|[lL]eftright)arrow|ewcommand|ewline|olimits|onumber|otag|ormalsize))(?:[^a-zA-Z]|$)`)
})

// swallowedCommand returns a TeX command that the author typed in a string that is not raw, or "".
func (e *essay) swallowedCommand(s string) string {
	if !strings.ContainsFunc(s, unicode.IsControl) {
		return ""
	}
	dollars, counted := 0, 0
	for _, at := range commandRemains().FindAllStringSubmatchIndex(s, -1) {
		start, end := at[0], max(at[3], at[5])
		command := `\` + string("abtnvfr"[s[start]-'\a']) + s[start+1:end]
		if at[2] >= 0 {
			return command
		}
		// In a formula, a line may also begin with "e" or "u": unless the escape was typed, it does.
		dollars, counted = dollars+countDelimiters(s[counted:start]), start
		opensDisplay := strings.HasSuffix(s[:start], "$$") && len(command) == len(`\ne`) && strings.Contains(s[start:], "\n$$")
		typed := func(l line) bool { return strings.Contains(l.text, command) }
		if dollars%2 == 1 && !opensDisplay && slices.ContainsFunc(e.source.lines, typed) {
			return command
		}
	}
	return ""
}

// countDelimiters counts the $ and $$ that open and close formulas.
func countDelimiters(text string) int {
	text = strings.ReplaceAll(text, `\$`, "")
	return strings.Count(text, "$") - strings.Count(text, "$$")
}

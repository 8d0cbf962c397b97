package script

import (
	"strings"
	"unicode"

	"go.starlark.net/starlark"

	"example.com/bouton/internal/figure"
)

// A phraser is a value that looks better in the prose than its plain text does.
type phraser interface {
	phrase(e *essay) figure.Fragment
}

// A typesetter is a value with a form in TeX, which it also takes in the prose.
type typesetter interface {
	tex(e *essay) string
}

// rawStr is a value as Starlark's str gives it.
func rawStr(v starlark.Value) string {
	if s, ok := v.(starlark.String); ok {
		return string(s)
	}
	return v.String()
}

// str is rawStr, made safe to write out.
func str(v starlark.Value) string { return clean(rawStr(v)) }

// clean replaces invalid UTF-8, and control characters other than tabs and line ends, by U+FFFD.
func clean(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// text is a value as the prose has it, without markup: as str gives it, but with integers grouped.
func (e *essay) text(v starlark.Value) string {
	if n, ok := v.(starlark.Int); ok {
		return e.group(n.String())
	}
	return str(v)
}

// phrase is any value as phrasing content.
func (e *essay) phrase(v starlark.Value) figure.Fragment {
	switch v := v.(type) {
	case phraser:
		return v.phrase(e)
	case typesetter:
		return figure.Fragment{{Kind: figure.TeX, Text: v.tex(e)}}
	}
	return figure.Fragment{{Kind: figure.HTML, Text: figure.Escape(e.text(v))}}
}

// inline is phrase, but it refuses the values that can only be in the prose by mistake.
func (e *essay) inline(v starlark.Value) (figure.Fragment, error) {
	return e.phrase(v), fitsInProse(v)
}

func fitsInProse(v starlark.Value) error {
	switch v := v.(type) {
	case phraser, typesetter:
		return nil
	case starlark.Callable:
		return failf("call it, as in "+v.Name()+"(…)", "%s is a function, which has no place in a sentence", v.Name())
	case *claim:
		return failf("take one of its parts, such as .cases; or show it in a {star} cell", "the result of %s is a figure, which does not fit in a sentence", v.record.Call)
	case drawer:
		return failf("show it in a {star} cell", "a figure does not fit in a sentence")
	}
	return nil
}

// tex is a value as part of a formula. depth counts the lists around it.
func (e *essay) tex(v starlark.Value, depth int) (string, error) {
	switch v := v.(type) {
	case typesetter:
		return v.tex(e), nil
	case markdown:
		return "", failf("put the value beside the formula, or pass a plain string", "Markdown cannot stand inside a formula")
	case starlark.Int:
		if depth > 0 {
			return v.String(), nil // its commas would be taken for the list's
		}
		return e.groupTeX(v.String()), nil
	case starlark.Float:
		return floatTeX(v), nil
	case starlark.Tuple, *starlark.List:
		if depth < maxRows {
			return e.listTeX(v, depth)
		}
	}
	return `\text{` + texEscaper.Replace(str(v)) + "}", fitsInProse(v)
}

func (e *essay) listTeX(v starlark.Value, depth int) (string, error) {
	var parts []string
	for _, item := range listed(v) {
		part, err := e.tex(item, depth+1)
		if err != nil {
			return "", err
		}
		parts = append(parts, part)
	}
	if _, ok := v.(starlark.Tuple); ok {
		return "(" + strings.Join(parts, ", ") + ")", nil
	}
	return "[" + strings.Join(parts, ", ") + "]", nil
}

func floatTeX(f starlark.Float) string {
	switch text := f.String(); text {
	case "+inf":
		return `\infty`
	case "-inf":
		return `-\infty`
	case "nan":
		return `\text{nan}`
	default:
		digits, exponent, ok := strings.Cut(text, "e")
		if !ok {
			return text
		}
		sign := strings.TrimPrefix(exponent[:1], "+")
		return digits + `\times 10^{` + sign + strings.TrimLeft(exponent[1:], "0") + "}"
	}
}

// texEscaper keeps a string text inside \text, and its dashes and quotes from forming ligatures.
var texEscaper = strings.NewReplacer(
	`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "%", `\%`, "#", `\#`, "&", `\&`, "_", `\_`,
	"^", `\textasciicircum{}`, "~", `\textasciitilde{}`, "--", "-{}-{}", "\n", " ", "\t", " ")

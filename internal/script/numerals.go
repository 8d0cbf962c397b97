package script

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// numerals says how a language groups digits: 1,234,567, or 1.234.567, or 12,34,567.
type numerals struct {
	separator  string
	last, rest int // the size of the last group, and of the others; 0 if digits are not grouped
}

var englishNumerals = numerals{",", 3, 3}

// numeralsOf learns the rule from a sample, since x/text formats no integer above 64 bits.
func numeralsOf(tag string) numerals {
	lang, err := language.Parse(tag)
	if err != nil || lang == language.English {
		return englishNumerals
	}
	if latin, err := lang.SetTypeForKey("nu", "latn"); err == nil {
		lang = latin
	}
	sample := message.NewPrinter(lang).Sprintf("%d", 1234567890)
	groups := strings.FieldsFunc(sample, func(r rune) bool { return !unicode.IsDigit(r) })
	if len(groups) < 3 {
		return numerals{}
	}
	size := func(fromEnd int) int { return len([]rune(groups[len(groups)-fromEnd])) }
	return numerals{strings.FieldsFunc(sample, unicode.IsDigit)[0], size(1), size(2)}
}

// group separates the digits of a decimal integer, which may have a sign.
func (n numerals) group(integer string) string {
	digits := strings.TrimPrefix(integer, "-")
	sign := integer[:len(integer)-len(digits)]
	var groups []string
	for size := n.last; size > 0 && len(digits) > size; size = n.rest {
		groups = append(groups, digits[len(digits)-size:])
		digits = digits[:len(digits)-size]
	}
	groups = append(groups, digits)
	slices.Reverse(groups)
	return sign + strings.Join(groups, n.separator)
}

// separators counts those that group puts among so many digits.
func (n numerals) separators(digits int) int {
	if digits <= n.last {
		return 0
	}
	return 1 + (digits-n.last-1)/n.rest
}

func (e *essay) language() numerals {
	if e.numerals == nil {
		e.numerals = new(numeralsOf(e.job.Language))
	}
	return *e.numerals
}

// group writes a decimal integer as the site's language does.
func (e *essay) group(integer string) string { return e.language().group(integer) }

// count is group for a Go integer.
func (e *essay) count(n int) string { return e.group(strconv.Itoa(n)) }

// groupTeX is group inside a formula, where a bare comma would be followed by a space.
func (e *essay) groupTeX(integer string) string {
	n := e.language()
	switch {
	case n.separator == "," || n.separator == ".":
		n.separator = "{" + n.separator + "}"
	case strings.TrimSpace(n.separator) == "":
		n.separator = `\,`
	default:
		n.separator = `\text{` + n.separator + "}"
	}
	return n.group(integer)
}

// english writes a number for a message, all of which are in English.
func english(n int) string { return englishNumerals.group(strconv.Itoa(n)) }

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return english(n) + " " + noun
}

package script

import (
	"regexp"
	"strings"
	"sync"
)

// A habit is a piece of Python, or of another language, that Starlark's parser refuses.
type habit struct {
	// The pattern is matched against the line, in which strings are filled with "_", comments are
	// blank, and "•" stands before the token that the parser refused. Its group is the mistake.
	pattern         string
	message, remedy string
}

var habits = []habit{
	{`•(import|from)\b`, "Starlark has no import", `math, product, gcd, comb and fraction are built in; your own files come in by load("file.star", "name")`},
	{`(•\*\*=?|\*•\*)`, "Starlark has no ** operator", "write pow(2, n), or 1 << n"},
	{`\b([fF]r?|r[fF])•["']`, "Starlark has no f-strings", `write "{} of {}".format(a, b), or "%d of %d" % (a, b); format(x, ".2f") sets the digits`},
	{`•(yield)\b`, "Starlark has no yield", "collect the values in a list with append, and return the list"},
	{`•(pass|load|as|async|await|class|del|from|global|import|in|is|lambda|with)\s*(?:[-+]?=|[,)\]])|\b(pass|load|lambda)\s*•[-+]?=|\b(pass)\s*•[,.(\[]|(?:[-+*=(,\[]|\b(?:def|if|not|and|or|for|in|return|lambda))\s*•(pass)\b`,
		"this word is reserved, so it cannot be a name", "choose another name, such as passed for pass"},
	{`(?:[<>]=?|[=!]=)[^<>=]*•([<>]=?|[=!]=)`, "Starlark does not chain comparisons", "write 0 < x and x < 5"},
	{`•(is)\b`, `Starlark has no "is"`, "write x == None, or x != None"},
	{`•(try|except|finally|raise)\b`, "Starlark has no exceptions", `test for the case with if, and stop with fail("why")`},
	{`•(class)\b`, "Starlark has no classes", "keep the data in a tuple or a dict, and write functions that take it"},
	{`•(global|nonlocal)\b`, "a Starlark function cannot assign to a name outside it", "keep the value in a list or a dict and change that, as in count[0] += 1"},
	{`•(del)\b`, "Starlark has no del", "write d.pop(key), or xs.pop(i)"},
	{`•(with)\b`, "Starlark has no with, and a cell cannot open files", `keep data in a .star file, and load("data.star", "name")`},
	{`^\s*(assert)\s+•`, "Starlark has no assert", `write check(condition, "message")`},
	{`^\s*(print)\s+•`, "print is a function", "write print(x)"},
	{`\b(else)\s+•if\b`, `Starlark has no "else if"`, "write elif"},
	{`^\s*•(@)`, "Starlark has no decorators", "to remember answers, keep them in a dict: if n not in memo: memo[n] = …"},
	{`(•:=|:•=)`, "Starlark has no := operator", "assign in a statement of its own"},
	{`^\s*def\b.*(•->|-•>)|^\s*def\b[^)]*\w\s*•(:)|^\s*\w+\s*•(:)\s*\w+.*=`, "Starlark has no type annotations", "leave the type out"},
	{`(?:[\[,=]|^)\s*•(\*)\s*[\w(\[]`, "Starlark unpacks with * only in a call", "write xs[0] and xs[1:], or [x] + list(xs)"},
	{`(•&&|&•&|•\|\||\|•\|)`, "Starlark has no && or ||", `write "and" or "or"`},
	{`•(!)`, "Starlark has no ! operator", `write "not"`},
	{`^\s*(?:if|elif|while)\b.*•(=)[^=]`, "= assigns, and cannot stand in a condition", "compare with =="},
	{`•([“”‘’])`, "a curly quote cannot start a string", `write " or '`},
	{`•([−–×÷≤≥≠⊕])`, "this sign is not part of Starlark", "write - * / <= >= != or ^, in plain ASCII"},
	{`["']\s*•([rb]?["'])`, "Starlark does not join strings that stand side by side", "write + between them, or a comma"},
	{`\d•(_)\d`, "a number cannot hold underscores", "write 1000000"},
}

var habitPatterns = sync.OnceValue(func() []*regexp.Regexp {
	patterns := make([]*regexp.Regexp, len(habits))
	for i, h := range habits {
		patterns[i] = regexp.MustCompile(h.pattern)
	}
	return patterns
})

// findHabit recognises the syntax error at an offset in masked code, and returns where it begins.
func findHabit(masked string, offset int) (*habit, int) {
	const marker = "•"
	start := strings.LastIndexByte(masked[:offset], '\n') + 1
	rest, _, _ := strings.Cut(masked[offset:], "\n")
	if h, at := bracketHabit(masked, offset); h != nil {
		return h, at
	}
	marked := masked[start:offset] + marker + rest
	for i, pattern := range habitPatterns() {
		groups := pattern.FindStringSubmatchIndex(marked)
		for g := 2; g < len(groups); g += 2 {
			if groups[g] >= 0 {
				return &habits[i], min(start+groups[g], offset)
			}
		}
	}
	return nil, 0
}

// bracketHabit recognises the habits that depend on the enclosing bracket, which may be lines away.
func bracketHabit(masked string, offset int) (*habit, int) {
	open := unclosedBracket(masked[:offset])
	if open < 0 {
		return nil, 0
	}
	rest, inside := masked[offset:], strings.TrimSpace(masked[open+1:offset])
	loop := strings.HasPrefix(rest, "for ") || strings.HasPrefix(rest, "for(")
	switch {
	case masked[open] == '(' && loop && unclosedBracket(masked) != open:
		return &habit{message: "Starlark has no generator expressions", remedy: "put the loop in square brackets, as in sum([x for x in xs])"}, offset
	case masked[open] == '{' && inside != "" && !strings.Contains(inside, ":") && (loop || strings.IndexAny(rest, ",}") == 0):
		return &habit{message: "Starlark has no set literals", remedy: "write set([0, 1]), or set([x for x in xs])"}, open
	}
	return nil, 0
}

const stringsAreNotIterable = `a string is not a sequence in Starlark: write "ab".elems(), or "ab".codepoints() beyond ASCII`

// remedies go with those errors of Starlark's own whose message holds the text. The first fits best.
var remedies = []struct{ text, remedy string }{
	{"invalid escape sequence", `for TeX, write a raw string, such as r"\oplus"; or double the backslash`},
	{"escape sequence", `for TeX, write a raw string, such as r"\underline"; or double the backslash`},
	{"in string", "close the string; one that spans lines takes three quotes"},
	{"got indent", "start the line in the same column as the one before it"},
	{"want indent", "indent the body under its def, if, for or while"},
	{"unindent does not match", "indent this line as far as the block that it belongs to, with spaces only"},
	{"want ':'", "a def, if, for or while line ends in a colon"},
	{"excessive nesting", "give the inner parts names of their own"},
	{"without else clause", "write a if condition else b"},
	{"trailing comma", "put the tuple in parentheses"},
	{"load statement within", "move the load to the top level of a cell"},
	{"load statement must", `name what you need, as in load("games.star", "chomp")`},
	{"leading underscores", "rename it without the underscore"},
	{"return statement not within", "a cell shows its last expression; leave out the return"},
	{"can't assign to slice", "build a new list, as in xs = xs[:i] + ys + xs[j:]"},
	{"unknown conversion", `% takes no width or precision here: write format(x, ".2f")`},
	{"format spec features not supported", `write "{}".format(format(x, ".2f"))`},
	{"string value is not iterable", stringsAreNotIterable},
	{"got string, want iterable", stringsAreNotIterable},
	{"got string in sequence assignment", stringsAreNotIterable},
	{"not iterable: string", stringsAreNotIterable},
	{"int value is not iterable", "to count, write range(n)"},
	{"unhashable type: list", "write a tuple in place of the list: tuple(xs)"},
	{"unhashable type: set", "write a tuple in place of the set: tuple(sorted(s))"},
	{"list has no .sort", "write xs = sorted(xs)"},
	{"list has no .reverse", "write xs = reversed(xs)"},
	{"list has no .copy", "write list(xs)"},
	{"dict has no .copy", "write dict(d)"},
	{"has no .count", "write len([y for y in xs if y == x])"},
	{"tuple has no .index", "write list(xs).index(x)"},
	{"int has no .bit_length", `write len(format(n, "b"))`},
	{"int has no .bit_count", `write format(n, "b").count("1")`},
	{"string has no .zfill", `write format(n, "04")`},
	{"string has no .rjust", `write format(s, ">4")`},
	{"string has no .ljust", `write format(s, "<4")`},
	{"module has no .gcd", "write gcd(a, b), without math"},
	{"module has no .comb", "write comb(n, k), without math"},
	{"module has no .log2", "write math.log(x, 2)"},
	{"module has no .log10", "write math.log(x, 10)"},
	{"module has no .inf", `write float("inf")`},
	{"module has no .", "dir(math) lists what it has; write the rest as a def"},
	{"tuple value does not support item assignment", "a tuple cannot change: write xs[:i] + (x,) + xs[i + 1:]"},
	{"string value does not support item assignment", "a string cannot change: write s[:i] + c + s[i + 1:]"},
	{"unknown binary op: list + tuple", "make both sides the same, with list(…) or tuple(…)"},
	{"unknown binary op: tuple + list", "make both sides the same, with list(…) or tuple(…)"},
	{"unknown binary op: string + ", "write str(x) to join it to a string"},
	{"+ string", "write str(x) to join it to a string"},
	{"bool", "True is not 1 in Starlark: write int(b) to count with it"},
	{"got float, want int", "a / b is always a float; a // b divides integers"},
	{"during iteration", "loop over a copy: for x in list(xs)"},
	{"local variable", "a name that a function assigns to is its own; to change a global, keep it in a list or a dict"},
	{"shift count too large", "write pow(2, n)"},
	{"by zero", "test for zero first"},
	{"invalid call of non-function", "check whether an assignment has reused the function's name"},
}

func remedyFor(message string) string {
	if strings.HasPrefix(message, "fail: ") {
		return "" // the author's own words
	}
	for _, r := range remedies {
		if strings.Contains(message, r.text) {
			return r.remedy
		}
	}
	return ""
}

// pythonNames are names that Starlark lacks, with what to write instead.
var pythonNames = map[string]string{
	"assert":     `write check(condition, "message")`,
	"bin":        `write format(n, "b")`,
	"hex":        `write format(n, "x")`,
	"oct":        `write format(n, "o")`,
	"divmod":     "write (a // b, a % b)",
	"map":        "write [f(x) for x in xs], or cases(f, xs)",
	"filter":     "write [x for x in xs if f(x)]",
	"reduce":     "write a for loop; sum and nimsum are built in",
	"functools":  "write a for loop in place of reduce, and keep answers in a dict in place of cache",
	"itertools":  "product is built in, without itertools",
	"isinstance": `write type(x) == "int"`,
	"frozenset":  "write tuple(sorted(xs))",
	"Fraction":   "write fraction(a, b)",
	"sqrt":       "write math.sqrt(x)",
	"floor":      "write math.floor(x)",
	"ceil":       "write math.ceil(x)",
	"open":       `a cell cannot open files: keep data in a .star file, and load("data.star", "name")`,
	"random":     "a build gives the same result every time, so there are no random numbers: search every case with audit",
	"time":       "a build gives the same result every time, so there is no clock",
	"true":       "write True",
	"false":      "write False",
	"null":       "write None",
	"win":        `outcome gives a string: write "win", in quotes`,
	"loss":       `outcome gives a string: write "loss", in quotes`,
	"draw":       `outcome gives a string: write "draw", in quotes`,
}

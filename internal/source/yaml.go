package source

import (
	"fmt"
	"regexp"
	"strings"
)

// A yamlReader reads the outline of YAML, and leaves escapes and block scalars to the library.
// The library cannot have the whole: by YAML's rules `Puzzle #3` is "Puzzle", the macro `(#1, #2)`
// is "(#1,", and `Nim: a solved game` is an error. Here an unquoted value is the rest of its line.
type yamlReader struct {
	*reader
	src     string
	section string // the top-level key being read
	depth   int

	aliased map[string]bool // each name that follows a "*"; found on first need
	anchors map[string]anchor
	copied  int // bytes that aliases stand for
}

type anchor struct {
	value *node
	size  int
}

// maxCopied stops aliases of aliases from standing for gigabytes.
const maxCopied = 1 << 20

// blanks includes the no-break space, which comes with text pasted from a web page.
const blanks = " \t\u00A0"

// A line is the part of a source line that is still to be read, without blanks at either end.
type line struct {
	text   string
	offset int
	indent int
}

func (l line) end() int      { return l.offset + len(l.text) }
func (l line) isEmpty() bool { return l.text == "" || l.text[0] == '#' }
func (l line) isItem() bool {
	return strings.HasPrefix(l.text, "-") && (len(l.text) == 1 || startsBlank(l.text[1:]))
}

func startsBlank(s string) bool {
	return s != "" && (s[0] == ' ' || s[0] == '\t' || strings.HasPrefix(s, "\u00A0"))
}

// after drops n bytes and the blanks that follow them.
func (l line) after(n int) line {
	rest := strings.TrimLeft(l.text[n:], blanks)
	indent := l.indent + n
	for _, r := range l.text[n : len(l.text)-len(rest)] {
		if indent++; r == '\t' {
			indent = (indent + 7) / 8 * 8
		}
	}
	return line{rest, l.end() - len(rest), indent}
}

// key splits "key: value". With tight, "key:value" will do if the key is one word.
func (l line) key(tight bool) (key string, value line, ok bool) {
	s := l.text
	if s == "" || l.isItem() || strings.IndexByte("[{#", s[0]) >= 0 {
		return "", l, false
	}
	if s[0] == '"' || s[0] == '\'' {
		end := closingQuote(s)
		if end < 0 || !strings.HasPrefix(l.after(end+1).text, ":") {
			return "", l, false
		}
		return strings.ReplaceAll(s[1:end], `\\`, `\`), l.after(end + 1).after(1), true
	}
	for i := range len(s) {
		if s[i] == ':' && (i+1 == len(s) || startsBlank(s[i+1:]) || tight && isWord(s[:i])) {
			return strings.TrimRight(s[:i], blanks), l.after(i + 1), i > 0
		}
		tight = tight && s[i] != ':'
	}
	return "", l, false
}

func isWord(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return !isASCIILetter(r) && r != '_' && r != '-' })
}

func splitLines(src string, from int) []line {
	lines := make([]line, 0, strings.Count(src[from:], "\n"))
	for text := range strings.Lines(src[from:]) {
		lines = append(lines, line{text: strings.TrimRight(text, blanks+"\n"), offset: from}.after(0))
		from += len(text)
	}
	return lines
}

func skipEmpty(lines []line) []line {
	for len(lines) > 0 && lines[0].isEmpty() {
		lines = lines[1:]
	}
	return lines
}

// yaml reads the file from an offset to its end as a table.
func (r *reader) yaml(from int) *node {
	y := yamlReader{reader: r, src: string(r.file.Text)}
	lines := skipEmpty(splitLines(y.src, from))
	switch {
	case len(lines) == 0:
		return &node{kind: table, offset: from}
	case lines[0].text[0] == '{':
		y.depth++
		return y.value(lines[0], lines[1:])
	}
	return y.mapping(lines)
}

// children splits off the lines that carry on a value whose key or dash stands at indent.
func children(value line, lines []line, indent int, underKey bool) (own, rest []line) {
	delimited := value.text != "" && strings.IndexByte(`"'[{`, value.text[0]) >= 0 && strings.IndexByte(`"']}`, value.text[len(value.text)-1]) < 0
	for i, l := range lines {
		if l.isEmpty() || l.indent > indent || underKey && l.indent == indent && l.isItem() {
			continue
		}
		if _, _, isKey := l.key(true); isKey || l.isItem() || !delimited && l.text != "]" && l.text != "}" {
			return lines[:i], lines[i:]
		}
	}
	return lines, nil
}

func (y *yamlReader) mapping(lines []line) *node {
	t := &node{kind: table, offset: lines[0].offset}
	indent, complained := lines[0].indent, false
	for len(lines) > 0 {
		first := lines[0]
		key, value, ok := first.key(y.depth == 0)
		var own []line
		own, lines = children(value, lines[1:], first.indent, true)
		switch {
		case !ok && complained: // probably prose, after a forgotten ---
		case !ok:
			complained = true
			y.notAKey(first)
		case first.indent != indent && y.depth > 0:
			y.misaligned(first)
		default:
			if y.depth == 0 {
				y.section = canonical(key)
			}
			y.add(t, field{key, first.offset, y.value(value, own)})
		}
	}
	return y.merge(t)
}

func (y *yamlReader) notAKey(l line) {
	remedy := "write key: value; if the essay starts here, close the front matter with a line of ---"
	if key, _, ok := strings.Cut(l.text, "="); ok && isWord(strings.TrimSpace(key)) {
		remedy = fmt.Sprintf("write %s: in place of %s=, or put TOML between lines of +++", strings.TrimSpace(key), key)
	}
	y.fail(l.offset, "this line of the front matter sets no key", remedy)
}

func (y *yamlReader) misaligned(l line) *node {
	return y.fail(l.offset, "this line is out of line with those above it", "indent it as its neighbours are, with spaces")
}

// merge replaces the key << with the fields of the tables that it names.
func (y *yamlReader) merge(t *node) *node {
	from := t.byKey["<<"]
	if from == nil {
		return t
	}
	merged := &node{kind: table, offset: t.offset}
	for _, part := range append([]*node{t, from}, from.items...) {
		for _, f := range part.fields {
			if f.key != "<<" && merged.byKey[f.key] == nil {
				y.add(merged, f)
			}
		}
	}
	if from.kind == scalar {
		y.fail(from.offset, "<< needs the alias of a table", "write <<: *name, after a table marked &name")
	}
	return merged
}

func (y *yamlReader) sequence(lines []line) *node {
	n := &node{kind: list, offset: lines[0].offset}
	indent := lines[0].indent
	for len(lines) > 0 {
		first, all := lines[0], lines
		if !first.isItem() || first.indent != indent {
			return y.misaligned(first)
		}
		item := first.after(1)
		var own []line
		own, lines = children(item, lines[1:], indent, false)
		if _, _, isKey := item.key(false); isKey || item.isItem() {
			all[0] = item // a block that starts on the line of its dash
			n.items = append(n.items, y.value(line{offset: item.offset}, all[:1+len(own)]))
		} else {
			n.items = append(n.items, y.value(item, own))
		}
	}
	return n
}

// value reads what follows a key or a dash: the rest of that line, and the lines under it.
func (y *yamlReader) value(first line, more []line) *node {
	if y.depth >= maxDepth {
		return y.tooDeep(first.offset)
	}
	y.depth++
	defer func() { y.depth-- }()
	below := skipEmpty(more)
	if first.text == "" || isComment(first.text) || first.isEmpty() && len(below) > 0 {
		if len(below) == 0 {
			return &node{kind: scalar, offset: first.offset, commented: first.text != ""}
		}
		if below[0].isItem() {
			return y.sequence(below)
		}
		if _, _, isKey := below[0].key(false); isKey {
			return y.mapping(below)
		}
		return y.value(below[0], below[1:])
	}
	end := first.end()
	if len(more) > 0 {
		end = more[len(more)-1].end()
	}
	word, _, _ := strings.Cut(first.text, " ")
	switch c := word[0]; {
	case c == '&' && (y.isAliased(word[1:]) || word == first.text && len(below) > 0):
		before := y.copied
		n := y.value(first.after(len(word)), more)
		if y.anchors == nil {
			y.anchors = map[string]anchor{}
		}
		y.anchors[word[1:]] = anchor{n, end - first.offset + y.copied - before}
		return n
	case c == '!' && yamlTag.MatchString(word):
		n := *y.value(first.after(len(word)), more)
		n.quoted = n.quoted || word == "!!str"
		return &n
	case (c == '|' || c == '>') && blockHeader.MatchString(first.text):
		return y.blockScalar(first, more)
	case c == '"' || c == '\'' || (c == '[' || c == '{') && !y.isTeX(first.text):
		return y.inline(first.offset, end)
	}
	return y.plain(first, below)
}

var (
	yamlTag     = regexp.MustCompile(`^!!(str|int|float|bool|timestamp|seq|map)$`)
	blockHeader = regexp.MustCompile(`^[|>]([+-]?[1-9]?|[1-9][+-])(\s+#.*)?$`)
	aliasName   = regexp.MustCompile(`\*[^\s,\[\]{}]+`)
)

// isTeX reports whether a value that opens with a bracket or brace is the body of a macro.
func (y *yamlReader) isTeX(text string) bool {
	return y.section == "macros" && y.depth > 1 && !strings.HasPrefix(text, `["`) && !strings.HasPrefix(text, "['")
}

func (y *yamlReader) isAliased(name string) bool {
	if y.aliased == nil {
		y.aliased = map[string]bool{}
		for _, alias := range aliasName.FindAllString(y.src, -1) {
			y.aliased[alias[1:]] = true
		}
	}
	return y.aliased[name]
}

// resolve returns what an unquoted scalar stands for: itself, unless it is the alias of an anchor.
func (y *yamlReader) resolve(n *node) *node {
	name, starred := strings.CutPrefix(n.text, "*")
	a, defined := y.anchors[name]
	if !starred || !defined {
		return n
	}
	if y.copied > maxCopied {
		return &node{offset: n.offset}
	}
	if y.copied += a.size; y.copied > maxCopied {
		return y.fail(n.offset, "the aliases of this front matter stand for more than a megabyte", "use fewer aliases of aliases")
	}
	return a.value
}

// isComment tells "# a remark" from "#3" and "#P", which are text.
func isComment(s string) bool {
	return strings.HasPrefix(s, "#") && (len(s) == 1 || s[1] == '#' || s[1] == '\n' || startsBlank(s[1:]))
}

func cutComment(s string) (text string, found bool) {
	for i := 1; i < len(s); i++ {
		if s[i] == '#' && startsBlank(s[i-1:]) && isComment(s[i:]) {
			return strings.TrimRight(s[:i], blanks), true
		}
	}
	return s, false
}

func (y *yamlReader) plain(first line, more []line) *node {
	n := &node{kind: scalar, offset: first.offset}
	n.text, n.commented = cutComment(first.text)
	if len(more) == 0 {
		return y.resolve(n)
	}
	parts := []string{n.text}
	for _, l := range more {
		if l.isEmpty() {
			n.commented = n.commented || l.text != "" && l.indent > 0
			continue
		}
		// Folded into the text above it, an indented "draft: true" would publish the draft.
		key, _, isKey := l.key(true)
		if _, _, spaced := l.key(false); l.isItem() || isKey && (spaced && isWord(key) || isFrontMatterKey(key)) {
			return y.fail(l.offset, "this line would become part of the value above it", "indent it as its neighbours are, or quote the whole value")
		}
		text, commented := cutComment(l.text)
		parts, n.commented = append(parts, text), n.commented || commented
	}
	n.text = strings.Join(parts, " ")
	return n
}

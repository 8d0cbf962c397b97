package source

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A tomlReader builds nodes from the library's syntax tree, since its decoder keeps no places.
type tomlReader struct {
	*reader
	parser  unstable.Parser
	base    int   // the offset of the parser's input
	root    *node // the whole file
	current *node // the table of the last header
	depth   int   // of current
	heading string
	section string // the top-level key being read
}

// nextSetting finds where to carry on after a syntax error.
var nextSetting = regexp.MustCompile(`\n[ \t]*(\[+[\w.]+\]|[\w."'\\-]+[ \t]*=)`)

// toml reads the file from an offset to its end as a table.
func (r *reader) toml(from int) *node {
	r.isTOML = true
	root := &node{kind: table, offset: from}
	t := tomlReader{reader: r, base: from, root: root, current: root}
	for {
		t.parser.Reset(r.file.Text[t.base:])
		for t.parser.NextExpression() {
			t.expression(t.parser.Expression())
		}
		bad, ok := errors.AsType[*unstable.ParserError](t.parser.Error())
		if !ok {
			return root
		}
		// The highlight is a slice of the input, unless that has run out.
		offset := len(r.file.Text)
		if len(bad.Highlight) > 0 {
			offset = t.base + cap(t.parser.Data()) - cap(bad.Highlight)
		}
		offset = max(t.base, min(offset, len(r.file.Text)-1))
		t.syntaxError(offset, bad.Message)
		from := max(offset, t.base+1)
		next := nextSetting.FindIndex(r.file.Text[min(from, len(r.file.Text)):])
		if next == nil {
			return root
		}
		t.base = from + next[0] + 1
	}
}

var (
	yamlHabit = regexp.MustCompile(`^\s*([\w-]+)\s*:`)
	bareValue = regexp.MustCompile(`^\s*([\w-]+)\s*=\s*([^\s"'\[{].*?)\s*$`)
)

func (t *tomlReader) syntaxError(offset int, message string) {
	start := bytes.LastIndexByte(t.file.Text[:offset], '\n') + 1
	text := t.file.Line(t.file.At(offset).Line)
	remedy := `write key = "text", with straight quotes, or a number, true, false or a [list]`
	if quote := strings.IndexByte(text, '"'); quote >= 0 && start+quote < offset && !t.escapesAreMeant(text[quote:], start+quote, "") {
		return
	}
	if r, _ := utf8.DecodeRune(t.file.Text[offset:]); r >= utf8.RuneSelf && !unicode.IsPrint(r) {
		message, remedy = fmt.Sprintf("%U is invisible, and no plain space", r), "delete it, and type a space in its place"
	} else if isCodeFence(text) {
		remedy = "remove this line, which is Markdown"
	} else if m := yamlHabit.FindStringSubmatch(text); m != nil {
		remedy = fmt.Sprintf(`TOML sets a key with =, as in %s = "text"`, m[1])
	} else if strings.HasPrefix(strings.TrimSpace(text), `\`) {
		remedy = "leave the backslash out of the macro's name"
	} else if strings.ContainsAny(text, "“”‘’„«»") {
		message, remedy = "curly quotes do not quote a value", "put straight ones in their place"
	} else if m := bareValue.FindStringSubmatch(text); m != nil {
		remedy = fmt.Sprintf("quote the value: %s = '%s'", m[1], m[2])
	}
	t.fail(offset, "this is not valid TOML: "+message, remedy)
}

func (t *tomlReader) offset(n *unstable.Node) int { return t.base + int(n.Raw.Offset) }

func (t *tomlReader) expression(e *unstable.Node) {
	if e.Kind == unstable.KeyValue {
		if t.section = t.heading; t.section == "" {
			t.section = firstKey(e)
		}
		t.keyValue(t.current, e, t.depth)
		return
	}
	parent, f, depth := t.descend(t.root, e, 0)
	t.heading, t.depth = firstKey(e), depth
	t.current = &node{kind: table, offset: f.offset}
	switch existing := parent.byKey[f.key]; {
	case e.Kind == unstable.Table && existing != nil && existing.kind == table:
		t.current = existing
	case e.Kind == unstable.Table:
		t.add(parent, field{f.key, f.offset, t.current})
	case existing != nil && existing.kind == list:
		existing.items = append(existing.items, t.current)
	default:
		t.add(parent, field{f.key, f.offset, &node{kind: list, offset: f.offset, items: []*node{t.current}}})
	}
}

func firstKey(e *unstable.Node) string {
	keys := e.Key()
	keys.Next()
	return canonical(string(keys.Node().Data))
}

// descend follows the dotted key of e from a table, and returns its last part and that part's table.
func (t *tomlReader) descend(parent *node, e *unstable.Node, depth int) (*node, field, int) {
	for keys := e.Key(); ; {
		keys.Next()
		depth++
		f := field{string(keys.Node().Data), t.offset(keys.Node()), &node{kind: table, offset: t.offset(keys.Node())}}
		if raw := t.parser.Raw(keys.Node().Raw); raw[0] == '"' && !t.escapesAreMeant(string(raw), f.offset, "") {
			return f.value, f, depth
		}
		if depth > maxDepth {
			return t.tooDeep(f.offset), f, depth
		}
		if keys.IsLast() {
			return parent, f, depth
		}
		child := parent.byKey[f.key]
		if child != nil && len(child.items) > 0 {
			child = child.items[len(child.items)-1]
		}
		if child == nil || child.kind != table {
			t.add(parent, f)
			child = f.value
		}
		parent = child
	}
}

func (t *tomlReader) keyValue(into *node, e *unstable.Node, depth int) {
	parent, f, depth := t.descend(into, e, depth)
	f.value = t.value(e.Value(), f.offset, depth)
	t.add(parent, f)
}

// value converts v. Its key is at keyOffset, which stands in for the place of an array.
func (t *tomlReader) value(v *unstable.Node, keyOffset, depth int) *node {
	if depth > maxDepth {
		return t.tooDeep(keyOffset)
	}
	n := &node{kind: scalar, offset: t.offset(v), text: string(v.Data)}
	switch v.Kind {
	case unstable.Array:
		n = &node{kind: list, offset: keyOffset}
		for items := v.Children(); items.Next(); {
			n.items = append(n.items, t.value(items.Node(), keyOffset, depth+1))
		}
	case unstable.InlineTable:
		n = &node{kind: table, offset: n.offset}
		for fields := v.Children(); fields.Next(); {
			t.keyValue(n, fields.Node(), depth)
		}
	case unstable.String:
		raw := string(t.parser.Raw(v.Raw))
		if raw[0] == '"' && !t.escapesAreMeant(raw, n.offset, t.section) {
			return &node{offset: n.offset}
		}
		n.quoted = true
		if n.offset++; strings.HasPrefix(raw, `"""`) || strings.HasPrefix(raw, "'''") {
			n.offset += 2
		}
	}
	return n
}

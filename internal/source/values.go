package source

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/bouton/internal/diag"
)

// A Setting is a text from site.toml or front matter. Place is that of its first character.
type Setting struct {
	Value string
	Place diag.Place
}

// A Macro is a TeX macro as the author wrote it. Place is that of its body.
type Macro struct {
	Name, Body string
	Place      diag.Place
}

var keyJoiners = strings.NewReplacer("_", "", "-", "")

// canonical makes Title, baseURL and base-url the keys that their authors meant.
func canonical(key string) string { return keyJoiners.Replace(strings.ToLower(key)) }

// A keySet is the keys that one table may have.
type keySet struct {
	names    []string
	synonyms map[string]string // by canonical key
	advice   map[string]string // for keys of other tools, by canonical key
	fallback string            // the remedy for a key that is like no other
}

// name returns the known key that key stands for, or "".
func (k *keySet) name(key string) string {
	if slices.Contains(k.names, key) {
		return key
	}
	key = canonical(key)
	if i := slices.IndexFunc(k.names, func(name string) bool { return canonical(name) == key }); i >= 0 {
		return k.names[i]
	}
	return k.synonyms[key]
}

// known returns the fields of t that are in keys, under their proper names, and reports the rest.
func (r *reader) known(t *node, keys *keySet) []field {
	found := make([]field, 0, len(keys.names))
	for _, f := range t.fields {
		name := keys.name(f.key)
		if name == "" {
			r.warn(f.offset, fmt.Sprintf("unknown key %q has no effect", f.key), keys.remedy(f.key))
			continue
		}
		if f.key = name; slices.ContainsFunc(found, func(g field) bool { return g.key == name }) {
			r.twice(f)
		} else if f.value.kind != broken {
			found = append(found, f)
		}
	}
	return found
}

func (k *keySet) remedy(key string) string {
	if advice := k.advice[canonical(key)]; advice != "" {
		return advice
	}
	if nearest := diag.Nearest(key, slices.Values(k.names)); nearest != "" {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return k.fallback + "; the keys are " + strings.Join(k.names, ", ")
}

// strays warns of keys that fell into a TOML table only because they were written below its header.
func (r *reader) strays(root *node, isStray func(section, key string) bool) {
	var search func(section string, n *node)
	search = func(section string, n *node) {
		for _, item := range n.items {
			search(section, item)
		}
		for _, f := range n.fields {
			if isStray(section, f.key) {
				r.warn(f.offset, fmt.Sprintf("%s is inside %s here, so it does not act as that setting", f.key, section),
					"move it to the top level: above the first [table] in TOML, unindented in YAML")
			}
			search(section, f.value)
		}
	}
	for _, f := range root.fields {
		search(canonical(f.key), f.value)
	}
}

func (n *node) isNull() bool {
	return n.kind == scalar && (strings.TrimSpace(n.text) == "" || !n.quoted && (n.text == "~" || n.text == "null"))
}

// isScalar reports whether n is a single value, and complains if it is not.
func (r *reader) isScalar(key string, n *node) bool {
	switch n.kind {
	case list:
		r.fail(n.offset, key+" takes one value, not a list", "if the brackets are part of it, "+quoteIt)
	case table:
		r.fail(n.offset, key+" takes text, not a table", "if the colon or braces are part of it, "+quoteIt)
	}
	return n.kind == scalar
}

// text reads a value as one line of text.
func (r *reader) text(key string, n *node) Setting {
	if !r.isScalar(key, n) || n.isNull() {
		return Setting{}
	}
	text := strings.Join(strings.FieldsFunc(n.text, isBreakingSpace), " ")
	if i := strings.IndexFunc(text, func(c rune) bool { return unicode.IsControl(c) || c == 0xFFFE || c == 0xFFFF }); i >= 0 {
		r.fail(n.offset, fmt.Sprintf("%s holds the control character %U", key, []rune(text[i:])[0]), "remove it")
		return Setting{}
	}
	return Setting{text, r.file.At(n.offset)}
}

func isBreakingSpace(r rune) bool { return r == ' ' || r == '\t' || r == '\n' || r == '\r' }

// prose reads text that is shown to readers, where a # or a curly quote may well be meant.
func (r *reader) prose(key string, n *node) Setting {
	if n.commented {
		r.warn(n.offset, "the # starts a comment, which is left out of the "+key, "quote the value, with the # if it is part of it")
	}
	s := r.text(key, n)
	if !n.quoted && uncurl(s.Value) != s.Value {
		r.warn(n.offset, "the curly quotes are shown as part of the "+key, "quote the value with straight quotes, around the curly ones if they are meant")
	}
	return s
}

// uncurl removes the quotes that a word processor put in place of straight ones.
func uncurl(s string) string {
	for _, pair := range [][2]string{{"“", "”"}, {"‘", "’"}, {"„", "“"}, {"”", "”"}} {
		if inner, ok := strings.CutPrefix(s, pair[0]); ok && strings.Count(inner, pair[1]) == 1 && strings.HasSuffix(inner, pair[1]) {
			return strings.TrimSuffix(inner, pair[1])
		}
	}
	return s
}

// name reads text that identifies something, such as a tag or a file.
func (r *reader) name(key string, n *node) Setting {
	s := r.text(key, n)
	if !n.quoted {
		s.Value = uncurl(s.Value)
	}
	return s
}

// word reads a value in which " #" can only start a comment.
func (r *reader) word(key string, n *node) Setting { return r.name(key, withoutComment(n)) }

func withoutComment(n *node) *node {
	i := strings.Index(strings.ReplaceAll(" "+n.text, "\t", " "), " #")
	if n.quoted || i < 0 {
		return n
	}
	return &node{kind: scalar, offset: n.offset, text: strings.TrimRight(n.text[:i], blanks)}
}

// list reads a list, or one text with commas. Empty and repeated items are dropped.
func (r *reader) list(key string, n *node, item func(key string, n *node) Setting) []Setting {
	items := n.items
	if n.kind == table {
		items = []*node{n}
	} else if n.kind == scalar {
		offset := n.offset
		for part := range strings.SplitSeq(n.text, ",") {
			text := strings.TrimLeft(part, blanks)
			items = append(items, &node{kind: scalar, offset: offset + len(part) - len(text), text: text, quoted: n.quoted})
			offset += len(part) + 1
		}
	}
	var settings []Setting
	seen := map[string]bool{"": true}
	for _, n := range items {
		if s := item("an item of "+key, n); !seen[s.Value] {
			seen[s.Value] = true
			settings = append(settings, s)
		}
	}
	return settings
}

// author joins one or more names, each a text or a table with a name.
func (r *reader) author(n *node) string {
	people := n.items
	if n.kind != list {
		people = []*node{n}
	}
	var names []string
	for _, person := range people {
		if name := person.byKey["name"]; name != nil {
			person = name
		}
		if name := r.prose("author", person).Value; name != "" {
			names = append(names, name)
		}
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

func (r *reader) boolean(key string, n *node) bool {
	word := r.word(key, n).Value
	switch strings.ToLower(word) {
	case "true", "yes", "on", "y", "1":
		return true
	case "false", "no", "off", "n", "0":
	default:
		if n.kind == scalar {
			r.fail(n.offset, fmt.Sprintf("%s must be true or false, not %q", key, word), "write true or false")
		}
	}
	return false
}

// wholeNumber reads 12, 012, 1_000, 0x10, 2.0 and 1e9.
func wholeNumber(s string) (int, bool) {
	s = strings.ReplaceAll(s, "_", "")
	base := 10
	if len(s) > 2 && s[0] == '0' && isASCIILetter(rune(s[1])) {
		base = 0
	}
	if n, err := strconv.ParseInt(s, base, 0); err == nil {
		return int(n), true
	}
	if _, decimals, _ := strings.Cut(s, "."); decimals == "000" {
		return 0, false // a thousand, in half the world
	}
	f, err := strconv.ParseFloat(s, 64)
	return int(f), err == nil && f == math.Trunc(f) && math.Abs(f) <= min(1<<53, math.MaxInt)
}

func (r *reader) integer(key string, n *node) int {
	word := r.word(key, n).Value
	value, ok := wholeNumber(word)
	if !ok && word != "" {
		r.fail(n.offset, fmt.Sprintf("%s must be a whole number, not %q", key, word), "write it in digits only, such as 2")
	}
	if !ok {
		return 0
	}
	return value
}

// isTable reports whether n is a table, and complains if it is anything else but empty.
func (r *reader) isTable(key string, n *node, example string) bool {
	if n.kind != table && !n.isNull() && !(n.kind == list && len(n.items) == 0) {
		r.fail(n.offset, key+" must be a table of names and values", "under it, write lines such as "+example)
	}
	return n.kind == table
}

func (r *reader) macros(n *node, example string) []Macro {
	if !r.isTable("macros", n, example) {
		return nil
	}
	var macros []Macro
	seen := map[string]bool{}
	for _, f := range n.fields {
		name := strings.TrimPrefix(f.key, `\`)
		if seen[name] {
			r.twice(f)
		} else if r.isScalar("the macro "+f.key, f.value) {
			if f.value.text == "" && !f.value.quoted {
				r.fail(f.offset, "the macro "+f.key+" has no body", "write its TeX in single quotes")
			}
			macros = append(macros, Macro{f.key, f.value.text, r.file.At(f.value.offset)})
		}
		seen[name] = true
	}
	return macros
}

// data converts n for templates. A value is a number only if that prints as it was typed.
func (n *node) data() any {
	switch {
	case n.kind == list:
		items := make([]any, len(n.items))
		for i, item := range n.items {
			items[i] = item.data()
		}
		return items
	case n.kind == table:
		fields := make(map[string]any, len(n.fields))
		for _, f := range n.fields {
			fields[f.key] = f.value.data()
		}
		return fields
	case n.quoted:
		return n.text
	case n.kind == broken || n.isNull():
		return nil
	}
	word := withoutComment(n).text
	if strings.EqualFold(word, "true") || strings.EqualFold(word, "false") {
		return strings.EqualFold(word, "true")
	}
	if i, err := strconv.Atoi(word); err == nil && strconv.Itoa(i) == word {
		return i
	}
	if f, err := strconv.ParseFloat(word, 64); err == nil && fmt.Sprint(f) == word && strings.Contains(word, ".") {
		return f
	}
	return n.text
}

package source

import (
	"fmt"
	"strings"

	"example.com/bouton/internal/diag"
)

// maxDepth bounds the nesting of settings.
const maxDepth = 100

type kind int

const (
	broken kind = iota // already reported
	scalar
	list
	table
)

// A node is a value of YAML or TOML before its key has given it a type.
type node struct {
	kind   kind
	offset int

	text      string // of a scalar
	quoted    bool
	commented bool // an unquoted YAML scalar that stopped at " # "

	items  []*node          // of a list
	fields []field          // of a table, in order
	byKey  map[string]*node // the same
}

type field struct {
	key    string
	offset int
	value  *node
}

// A reader turns the settings of one file into nodes, and nodes into values.
type reader struct {
	file   *diag.File
	diags  diag.List
	isTOML bool
}

func (r *reader) fail(offset int, message, remedy string) *node {
	r.diags.Error(r.file.At(offset), message, remedy)
	return &node{offset: offset}
}

func (r *reader) warn(offset int, message, remedy string) {
	r.diags.Warn(r.file.At(offset), message, remedy)
}

func (r *reader) tooDeep(offset int) *node {
	return r.fail(offset, fmt.Sprintf("settings are nested more than %d deep", maxDepth), "flatten them")
}

func (r *reader) twice(f field) *node {
	return r.fail(f.offset, fmt.Sprintf("%s is set twice", f.key), "remove one of the two")
}

// add puts a field in the table t.
func (r *reader) add(t *node, f field) {
	if t.byKey[f.key] != nil {
		r.twice(f)
		return
	}
	if t.byKey == nil {
		t.byKey = map[string]*node{}
	}
	t.byKey[f.key] = f.value
	t.fields = append(t.fields, f)
}

// escapesAreMeant checks the source of a double-quoted string, which starts at offset, under the
// top-level key section. YAML and TOML both read "\beta" as a backspace and "eta".
func (r *reader) escapesAreMeant(raw string, offset int, section string) bool {
	tex := section == "macros" || strings.Contains(raw, "$")
	for i := 0; i+1 < len(raw); i++ {
		if raw[i] != '\\' {
			continue
		}
		i++
		word := raw[i : len(raw)-len(strings.TrimLeftFunc(raw[i:], isASCIILetter))]
		switch c := raw[i]; {
		case strings.IndexByte("\"\\/\n", c) >= 0, c == 'x' && isHex(raw[i+1:], 2), c == 'u' && isHex(raw[i+1:], 4), c == 'U' && isHex(raw[i+1:], 8):
			continue
		case c == 'n' || c == 't' || c == 'r':
			if len(word) == 1 || !tex && (section == "params" || word[1] < 'a') {
				continue
			}
		case c == ' ' && !tex:
			continue
		case word == "":
			word = string([]rune(raw[i:min(i+4, len(raw))])[0])
		}
		r.fail(offset+i-1, fmt.Sprintf(`in double quotes a backslash starts an escape, so \%s would be misread`, word),
			"use single quotes, which keep backslashes as they are")
		return false
	}
	return true
}

func isASCIILetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

func isHex(s string, digits int) bool {
	return len(s) >= digits && strings.Trim(s[:digits], "0123456789abcdefABCDEF") == ""
}

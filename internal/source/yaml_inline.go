package source

import (
	"strings"

	"github.com/goccy/go-yaml"
)

const quoteIt = "put the whole value in single quotes, and write any ' inside it twice"

// closingQuote returns the index of the quote that ends the string opened by s[0], or -1.
func closingQuote(s string) int {
	for i := 1; i < len(s); i++ {
		switch {
		case s[0] == '"' && s[i] == '\\', s[0] == '\'' && strings.HasPrefix(s[i:], "''"):
			i++
		case s[i] == s[0]:
			return i
		}
	}
	return -1
}

// A flow reads quoted strings, [lists] and {tables}. It stops at its first error.
type flow struct {
	*yamlReader
	pos, end int
}

// inline reads the one quoted or bracketed value between two offsets.
func (y *yamlReader) inline(start, end int) *node {
	f := flow{y, start, end}
	n := f.item(y.depth, "")
	if f.skipSpace(true); n.kind != broken && f.pos < end {
		if n.kind == scalar {
			return y.fail(f.pos, "text goes on after the closing quote", quoteIt)
		}
		return y.fail(f.pos, "text goes on after the closing bracket", quoteIt)
	}
	return n
}

func (f *flow) rest() string { return f.src[f.pos:f.end] }

func (f *flow) take(s string) bool {
	if !strings.HasPrefix(f.rest(), s) {
		return false
	}
	f.pos += len(s)
	return true
}

// skipSpace passes blanks and comments. Where a value may come, "#P" is one, unless it starts a line.
func (f *flow) skipSpace(afterValue bool) {
	for {
		rest := strings.TrimLeft(f.rest(), blanks+"\n")
		newLine := strings.Contains(f.src[f.pos:f.end-len(rest)], "\n")
		f.pos = f.end - len(rest)
		if !isComment(rest) && !(strings.HasPrefix(rest, "#") && (afterValue || newLine)) {
			return
		}
		comment, _, _ := strings.Cut(rest, "\n")
		f.pos += len(comment)
	}
}

// item reads one value. If it is unquoted, it ends at one of stops.
func (f *flow) item(depth int, stops string) *node {
	start := f.pos
	switch {
	case depth > maxDepth:
		return f.tooDeep(start)
	case f.take("["):
		return f.collection(&node{kind: list, offset: start}, "]", depth)
	case f.take("{"):
		return f.merge(f.collection(&node{kind: table, offset: start}, "}", depth))
	case f.take(`"`) || f.take("'"):
		return f.quoted(start)
	}
	// Curly quotes are not YAML's, but a comma between them is not meant to end the value.
	if f.take("“") {
		f.pos += max(0, strings.IndexAny(f.rest(), "“”]}\n"))
	}
	for ; f.pos < f.end && strings.IndexByte(stops, f.src[f.pos]) < 0; f.pos++ {
		if f.pos > start && isComment(f.rest()) && f.src[f.pos-1] <= ' ' {
			break
		}
	}
	text := strings.Join(strings.Fields(f.src[start:f.pos]), " ")
	return f.resolve(&node{kind: scalar, offset: start, text: text})
}

func (f *flow) collection(n *node, closer string, depth int) *node {
	for f.skipSpace(false); !f.take(closer); f.skipSpace(false) {
		if f.pos == f.end {
			return f.fail(n.offset, "this bracket is never closed", "add "+closer+"; if it is text, "+quoteIt)
		}
		var key *node
		if n.kind == table {
			if key = f.item(depth+1, ":,}"); key.kind == broken {
				return key
			}
			if f.skipSpace(true); key.kind != scalar || !f.take(":") {
				return f.fail(n.offset, "braces make a table here, of the form {key: value}", "if this is text, "+quoteIt)
			}
			f.skipSpace(false)
		}
		value := f.item(depth+1, ","+closer)
		switch {
		case value.kind == broken:
			return value
		case key != nil:
			f.add(n, field{key.text, key.offset, value})
		default:
			n.items = append(n.items, value)
		}
		if f.skipSpace(true); !f.take(",") && f.pos < f.end && !strings.HasPrefix(f.rest(), closer) {
			return f.fail(f.pos, "a comma or "+closer+" must come here", "separate the values with commas")
		}
	}
	return n
}

func (f *flow) quoted(start int) *node {
	end := closingQuote(f.src[start:f.end])
	if end < 0 {
		return f.fail(start, "this quote is never closed", "close it with the same straight quote; if it is text, "+quoteIt)
	}
	f.pos = start + end + 1
	raw := f.src[start:f.pos]
	text := raw[1:end]
	switch {
	case raw[0] == '"' && !f.escapesAreMeant(raw, start, f.section):
		return &node{offset: start}
	case strings.Contains(text, "\n") || raw[0] == '"' && strings.Contains(text, `\`):
		return f.decodeScalar(start, strings.ReplaceAll(raw, "\n", "\n "))
	case raw[0] == '\'':
		text = strings.ReplaceAll(text, "''", "'")
	}
	return &node{kind: scalar, offset: start + 1, text: text, quoted: true}
}

// blockScalar reads the lines under a header of | or >.
func (y *yamlReader) blockScalar(header line, lines []line) *node {
	var body strings.Builder
	indent, offset := 0, header.offset
	for _, l := range lines {
		if indent == 0 && l.text != "" {
			indent, offset = l.indent, l.offset
		}
		if l.text != "" && (l.indent < indent || l.indent == 0) {
			if !l.isEmpty() {
				return y.misaligned(l)
			}
			continue
		}
		if l.text != "" {
			body.WriteString(strings.Repeat(" ", 1+l.indent-indent) + l.text)
		}
		body.WriteByte('\n')
	}
	if indent == 0 {
		return &node{kind: scalar, offset: offset, quoted: true}
	}
	style := strings.Fields(header.text)[0]
	n := y.decodeScalar(header.offset, style[:1]+strings.Trim(style[1:], "123456789")+"\n"+body.String())
	n.offset = offset
	return n
}

// decodeScalar has the library read one quoted or block scalar.
func (y *yamlReader) decodeScalar(offset int, source string) *node {
	var document struct{ Value string }
	if err := yaml.Unmarshal([]byte("value: "+source), &document); err != nil {
		return y.fail(offset, "this text is not valid YAML", "write it on one line, in single quotes")
	}
	return &node{kind: scalar, offset: offset + 1, text: document.Value, quoted: true}
}

package bib

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"example.com/bouton/internal/diag"
)

type parser struct {
	library *Library
	src     string
	pos     int
	earlier []*Library
	budget  int // bytes that uses of @strings may still stand for
	diags   diag.List
}

// Parse reads a BibTeX file, given as UTF-8 with "\n" at the ends of lines.
// After a broken entry it carries on with the next.
// As in BibTeX, it can use what earlier files define with @string and @preamble.
func Parse(file string, text []byte, earlier ...*Library) (*Library, diag.List) {
	l := &Library{
		entries: map[string]*Entry{}, byFold: map[string]*Entry{}, strings: map[string]*value{}, macros: map[string]macro{},
		file: diag.NewFile(file, text),
	}
	for _, other := range earlier {
		maps.Copy(l.macros, other.macros)
	}
	p := parser{library: l, src: string(text), earlier: earlier, budget: 1<<20 + 8*len(text)}
	for p.budget >= 0 {
		i := strings.IndexAny(p.rest(), "@%")
		if i < 0 {
			break
		}
		if p.pos += i; p.src[p.pos] == '%' {
			p.skipLine()
		} else if !p.command() {
			p.recover()
		}
	}
	return l, p.diags
}

func (p *parser) rest() string { return p.src[p.pos:] }

func (p *parser) fail(offset int, message, remedy string) bool {
	p.diags.Error(p.library.at(offset), message, remedy)
	return false
}

func (p *parser) take(s string) bool {
	if !strings.HasPrefix(p.rest(), s) {
		return false
	}
	p.pos += len(s)
	return true
}

func (p *parser) skipLine() {
	line, _, _ := strings.Cut(p.rest(), "\n")
	p.pos += len(line)
}

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }

// skipSpace passes blanks and comments.
func (p *parser) skipSpace() {
	for p.until(func(r rune) bool { return !isSpace(r) }); p.take("%"); p.until(func(r rune) bool { return !isSpace(r) }) {
		p.skipLine()
	}
}

func (p *parser) until(stop func(rune) bool) word {
	start := p.pos
	if i := strings.IndexFunc(p.rest(), stop); i >= 0 {
		p.pos += i
	} else {
		p.pos = len(p.src)
	}
	return word{p.src[start:p.pos], start}
}

// name reads the name of a type, field or @string, or a number.
func (p *parser) name() word {
	return p.until(func(r rune) bool { return isSpace(r) || strings.ContainsRune(`"#%'(),={}@“”`, r) })
}

var entryStart = regexp.MustCompile(`^[ \t]*@[A-Za-z]+[ \t]*[{(]`)

// atEntry reports whether what is left begins a line that begins an entry.
func (p *parser) atEntry() bool {
	return p.pos > 0 && p.src[p.pos-1] == '\n' && strings.HasPrefix(strings.TrimLeft(p.rest(), " \t"), "@") && entryStart.MatchString(p.rest())
}

func (p *parser) recover() {
	for p.pos < len(p.src) && !entryStart.MatchString(p.rest()) {
		p.skipLine()
		p.take("\n")
	}
}

// command reads from an @ to the end of its entry.
func (p *parser) command() bool {
	start := p.pos
	p.pos++
	p.skipSpace()
	kind := strings.ToLower(p.name().text)
	if kind == "comment" {
		return p.comment(start)
	}
	p.skipSpace()
	closer := "}"
	if p.take("(") {
		closer = ")"
	} else if !p.take("{") {
		if _, known := layouts[kind]; known && (start == 0 || p.src[start-1] == '\n') {
			return p.fail(start, "a { must follow @"+kind, "write @"+kind+"{key, field = {value}}")
		}
		return true // an address in the text between entries
	}
	p.skipSpace()
	switch kind {
	case "string":
		return p.fields(start, closer, func(name word, v *value) { p.library.strings[name.text] = v })
	case "preamble":
		v, ok := p.value()
		if ok {
			p.library.define(v.text)
		}
		return ok && p.fields(start, closer, func(word, *value) {})
	}
	return p.entry(start, kind, closer)
}

func (p *parser) comment(start int) bool {
	if p.until(func(r rune) bool { return r != ' ' && r != '\t' }); !strings.HasPrefix(p.rest(), "{") {
		p.skipLine()
		return true
	}
	for depth := 0; p.pos < len(p.src); {
		if p.take("{") {
			depth++
		} else if !p.take("}") {
			p.pos++
		} else if depth--; depth == 0 {
			return true
		}
	}
	return p.fail(start, "this @comment is never closed", "add the missing }")
}

func (p *parser) entry(start int, kind, closer string) bool {
	key := p.until(func(r rune) bool { return r == ',' || r == '\n' || r == '=' || r == '%' || r == rune(closer[0]) })
	if strings.HasPrefix(p.rest(), "=") {
		p.pos = key.offset
		key.text = ""
	}
	// An entry without a key cannot be cited, and so does no harm.
	e := &Entry{Key: strings.TrimSpace(key.text), Place: p.library.at(key.offset), library: p.library, kind: kind, fields: map[string]*value{}}
	if e.Key == "" {
		p.diags.Warn(p.library.at(start), "this entry has no key, so it cannot be cited", "write @"+kind+"{key, before its fields")
		if !strings.HasPrefix(p.rest(), ",") {
			return false
		}
	}
	e.broken = !p.fields(start, closer, func(name word, v *value) {
		if first := e.fields[name.text]; first != nil && first.text != v.text {
			first.repeated = name.offset
		} else if strings.Trim(v.text, "{} \t\n") != "" || v.undefined != nil {
			e.fields[name.text] = v
		}
	})
	if e.Key != "" {
		p.library.add(e)
	}
	return !e.broken
}

func (l *Library) add(e *Entry) {
	first := l.entries[e.Key]
	if first == nil {
		l.entries[e.Key], l.byFold[strings.ToLower(e.Key)] = e, e
	} else if first.rival == nil && (first.kind != e.kind || !maps.EqualFunc(first.fields, e.fields, func(a, b *value) bool { return a.text == b.text })) {
		first.rival = e
	}
}

// fields reads name = value pairs up to the end of the entry that opened at start.
func (p *parser) fields(start int, closer string, set func(name word, v *value)) bool {
	separated := true
	for {
		p.skipSpace()
		switch {
		case p.take(","):
			separated = true
			continue
		case p.take(closer):
			return true
		case p.pos == len(p.src) || p.src[p.pos] == '@':
			return p.fail(start, "this entry is never closed", "add the missing "+closer+"; it may be one inside a field")
		case !separated:
			return p.fail(p.pos, "a comma must come before this", "end the field before it with a comma, and put values of several words in braces")
		}
		name := p.name()
		if p.skipSpace(); name.text == "" || !p.take("=") {
			return p.fail(name.offset, "a field must come here", "write name = {value}")
		}
		v, ok := p.value()
		if !ok {
			return false
		}
		name.text = strings.ToLower(name.text)
		set(name, v)
		separated = false
	}
}

// value reads parts joined by #.
func (p *parser) value() (*value, bool) {
	v := &value{}
	var text strings.Builder
	for more := true; more; more = p.take("#") {
		p.skipSpace()
		part, ok := p.part()
		if !ok {
			return nil, false
		}
		if part.text != "" || len(v.pieces) == 0 {
			for _, from := range part.pieces {
				from.start += text.Len()
				v.pieces = append(v.pieces, from)
			}
		}
		if v.undefined == nil {
			v.undefined = part.undefined
		}
		text.WriteString(part.text)
		p.skipSpace()
	}
	v.text = text.String()
	return v, true
}

func literal(text string, offset int) *value {
	return &value{text: text, pieces: []piece{{offset: offset}}}
}

func (p *parser) part() (*value, bool) {
	if p.take("{") || p.take(`"`) {
		return p.delimited(p.pos - 1)
	}
	name := p.name()
	folded := strings.ToLower(name.text)
	first, _ := utf8.DecodeRuneInString(name.text)
	switch v := p.abbreviation(folded, name.offset); {
	case name.text == "":
		return nil, p.fail(p.pos, "a value must come here", `put it in {braces} or straight "quotes"`)
	case v != nil:
		if p.budget -= len(v.text) + len(v.pieces); p.budget < 0 {
			return nil, p.fail(name.offset, "the @strings of this file stand for far more text than it holds", "build fewer @strings out of other @strings")
		}
		return v, true
	case unicode.IsDigit(first):
		return literal(name.text, name.offset), true
	case month(folded) != 0:
		return literal(month(folded).String(), name.offset), true
	}
	v := literal("", name.offset)
	v.undefined = &name
	return v, true
}

// abbreviation returns the value of a @string that is used at an offset, or nil.
func (p *parser) abbreviation(name string, offset int) *value {
	if v := p.library.strings[name]; v != nil {
		return v
	}
	for _, other := range slices.Backward(p.earlier) {
		if v := other.strings[name]; v != nil && v.undefined == nil {
			return &value{text: v.text, pieces: []piece{{offset: offset, elsewhere: true}}}
		}
	}
	return nil
}

// month reads the start of a month's name, in lower case. It returns 0 for anything else.
func month(name string) time.Month {
	for m := time.January; m <= time.December && len(name) >= 3; m++ {
		if strings.HasPrefix(strings.ToLower(m.String()), name) {
			return m
		}
	}
	return 0
}

// delimited reads the rest of a value in braces or quotes. BibTeX counts even an escaped brace,
// and files rely on that where a path ends in a backslash.
func (p *parser) delimited(open int) (*value, bool) {
	quoted := p.src[open] == '"'
	for depth := 0; p.pos < len(p.src) && !p.atEntry(); p.pos++ {
		switch c := p.src[p.pos]; {
		case c == '{':
			depth++
		case c == '}' && depth > 0:
			depth--
		case c == '}' && !quoted, c == '"' && quoted && depth == 0 && p.src[p.pos-1] != '\\':
			p.pos++
			return literal(p.src[open+1:p.pos-1], open+1), true
		case c == '}':
			return nil, p.fail(open, "this quote is never closed", `add the missing ", or remove a stray }`)
		}
	}
	if quoted {
		return nil, p.fail(open, "this quote is never closed", `add the missing ", or a missing }`)
	}
	return nil, p.fail(open, "this brace is never closed", "add the missing }")
}

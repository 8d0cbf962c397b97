package source

import (
	"bytes"
	"strings"
)

// A block is where an essay's front matter lies, as offsets.
type block struct {
	start, end int // between the fences
	body       int
	toml       bool
}

// lineAt returns the line at an offset without the blanks at its end, and the offset of the next.
func lineAt(text []byte, offset int) (string, int) {
	line, _, _ := bytes.Cut(text[offset:], []byte("\n"))
	return string(bytes.TrimRight(line, blanks)), min(offset+len(line)+1, len(text))
}

// keyOf returns the one word that a line sets, in either syntax, or "".
func keyOf(line string) string {
	i := strings.IndexAny(line, ":=")
	if key := strings.Trim(line[:max(i, 0)], blanks+`"'{`); isWord(key) {
		return key
	}
	return ""
}

// setsKnownKey tells "title: A" from "Title: a study", which may be prose.
func setsKnownKey(line string) bool {
	key := keyOf(line)
	return isFrontMatterKey(key) && key == strings.ToLower(key)
}

// isFence reports whether a line is --- or +++, or what a slip or a word processor makes of them.
func isFence(line string) bool {
	line = strings.TrimLeft(line, blanks)
	return len(line) >= 2 && strings.Trim(line, "-+–—") == ""
}

func isCodeFence(line string) bool {
	line = strings.TrimLeft(line, blanks)
	return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
}

// findBlock looks for front matter. What is nearly front matter is reported, because taking it for
// prose would publish a draft.
func (r *reader) findBlock() (block, bool) {
	text := r.file.Text
	open := len(text) - len(bytes.TrimLeft(text, blanks+"\n\u200B"))
	first, start := lineAt(text, open)
	if fence, _ := cutComment(first); fence == "---" || fence == "+++" {
		first = fence
	} else if !isFence(first) {
		r.unfenced(open)
		return block{}, false
	}
	if second, next := lineAt(text, start); isCodeFence(second) || second == first {
		if third, _ := lineAt(text, next); setsKnownKey(third) {
			r.fail(start, "this line keeps the settings below it from being front matter", "remove it, so that they stand between two lines of "+first)
			return block{body: next}, false
		}
	}
	s := surveyBlock(text, start, first)
	b := block{start, s.end, s.body, first == "+++"}
	switch {
	case !s.isSettings && !(b.toml && s.closed):
		return block{}, false // a thematic break
	case first != "---" && first != "+++":
		r.fail(open, "front matter must open with exactly --- or +++", "write three plain hyphens on this line")
		return b, false
	case !s.closed && s.nearMiss > 0:
		r.fail(s.nearMiss, "front matter must close with "+first+", as it opens", "write exactly "+first+" on this line")
		return block{body: s.nearMiss}, false
	case !s.closed:
		r.fail(open, "this front matter is never closed", "add a line of "+first+" after its last key")
		return block{}, false
	}
	return b, true
}

// A survey is what follows an opening fence.
type survey struct {
	isSettings, closed bool
	end, body          int // of the closing fence and of the line after it
	nearMiss           int // a line that nearly closes the block
}

// surveyBlock tells settings from prose after a thematic break. They are settings if they start
// with a known key, or are closed and hold a known key, start at once with any key, or hold nothing.
func surveyBlock(text []byte, start int, opener string) (s survey) {
	var content, known, startsWithKey, heading bool
	for offset := start; offset < len(text); {
		l, next := lineAt(text, offset)
		if l == opener || l == "..." && opener == "---" || l == "---" && opener != "+++" {
			s.closed, s.end, s.body = true, offset, next
			s.isSettings = s.isSettings || known || startsWithKey || !content && !heading
			break
		}
		switch trimmed := strings.TrimLeft(l, blanks); {
		case isCodeFence(l) && (!s.isSettings || l == trimmed && opener != "+++"):
			return s
		case isFence(l) && s.nearMiss == 0 && (l == trimmed || trimmed == opener):
			s.nearMiss = offset
		case trimmed == "":
		case trimmed[0] == '#':
			heading = heading || !strings.Contains(l, ":")
		case !s.isSettings:
			key := keyOf(trimmed)
			known = known || isFrontMatterKey(key)
			if !content {
				s.isSettings, startsWithKey = known && (offset == start || key == strings.ToLower(key)), key != "" && offset == start
			}
			content = true
		}
		offset = next
	}
	if opener == "---" && s.closed && s.isSettings && s.nearMiss > 0 && text[s.nearMiss] > ' ' {
		s.closed = false // what seemed to close it is a break in the essay
	}
	return s
}

// unfenced reports settings at the top of a file that does not open with a fence.
func (r *reader) unfenced(open int) {
	text := r.file.Text
	if bytes.HasPrefix(text[open:], []byte("<!--")) {
		_, rest, _ := bytes.Cut(text[open:], []byte("-->"))
		open = len(text) - len(bytes.TrimLeft(rest, blanks+"\n"))
		if fence, start := lineAt(text, open); isFence(fence) {
			if second, _ := lineAt(text, start); isFrontMatterKey(keyOf(second)) {
				r.fail(open, "front matter must come first in the file", "move the comment below it")
			}
		}
		return
	}
	var known, draft, closed bool
	for offset := open; offset < len(text) && !closed; {
		l, next := lineAt(text, offset)
		if offset == open {
			l = strings.TrimLeft(l, "-+–—")
			if l == "{" || l == "yaml" || l == "toml" {
				offset = next
				continue
			}
		}
		key := keyOf(l)
		if closed = isFence(l) || l == "}"; key == "" && !startsBlank(l) {
			break
		}
		known, draft = known || setsKnownKey(l), draft || strings.EqualFold(key, "draft") && len(strings.Fields(l)) <= 3
		offset = next
	}
	const message, remedy = "these settings are not front matter, and would be shown as text", "put a line of --- above and below YAML, or of +++ around TOML"
	if known && (closed || draft) {
		r.fail(open, message, remedy)
	} else if known || draft {
		r.warn(open, message, remedy)
	}
}

package markdown

import (
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// knownLexers remembers chroma's answers, since for a name that it lacks it tries every file pattern.
var knownLexers sync.Map

func lexerFor(language string) chroma.Lexer {
	if language == "" {
		return nil
	}
	known, ok := knownLexers.Load(language)
	if !ok {
		known = lexers.Get(language)
		knownLexers.Store(language, known)
	}
	lexer, _ := known.(chroma.Lexer)
	return lexer
}

// code writes a block of code, with chroma's classes if it knows the language.
func (r *renderer) code(source, language string, attrs attributes) {
	wide := false
	for line := range strings.Lines(source) {
		wide = wide || len(line) > 30 || strings.Contains(line, "\t")
	}
	var tokens chroma.Iterator
	if lexer := lexerFor(language); lexer != nil {
		tokens, _ = chroma.Coalesce(lexer).Tokenise(nil, source) // on an error, the code is shown plain
	}

	if tokens != nil {
		r.open("pre", attrs, "chroma")
	} else {
		r.open("pre", attrs)
	}
	r.write(focusableIfWide(wide), "><code")
	if language != "" {
		r.attribute("class", "language-"+language)
	}
	r.write(">")
	if tokens == nil {
		r.write(escape(source))
	} else {
		r.tokens(tokens)
	}
	r.write("</code></pre>\n")
}

func (r *renderer) tokens(next chroma.Iterator) {
	for token := next(); token != chroma.EOF; token = next() {
		// The theme colours none of these, and they are most of any program.
		bare := token.Type == chroma.Name || token.Type == chroma.NameOther ||
			token.Type.InCategory(chroma.Text) || token.Type.InCategory(chroma.Punctuation)
		if class := chroma.StandardTypes[token.Type]; class == "" || bare {
			r.write(escape(token.Value))
		} else {
			r.write(`<span class="`, class, `">`, escape(token.Value), "</span>")
		}
	}
}

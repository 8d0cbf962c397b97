package site

import (
	"bytes"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/html"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"example.com/bouton"
	"example.com/bouton/internal/diag"
)

// templates is the built-in set, with the site's own in place of those of the same name.
type templates struct {
	set     *template.Template // nil if one of them does not parse
	own     []string
	inputs  *recorder
	faults  diag.List
	untried bool // not every page has been through them yet
}

const templateFolder = "templates/"

func (b *build) readTemplates() {
	var own []string
	for _, file := range b.walk("templates") {
		own = append(own, file.Name)
	}
	if old := b.templates; old == nil || !slices.Equal(old.own, own) || !b.inputs.unchanged(old.inputs) {
		b.templates = b.parseTemplates(own)
	}
	b.report(b.templates.faults)
}

func (b *build) parseTemplates(own []string) *templates {
	files := b.inputs.recorder()
	files.dependOn("site.toml", b.config.Limits.EssayMB)
	t := &templates{own: own, untried: true}

	texts := map[string]string{}
	builtIn, _ := fs.Glob(bouton.Theme, templateFolder+"*")
	for _, name := range builtIn {
		text, _ := bouton.Theme.ReadFile(name)
		texts[name] = string(text)
	}
	for _, name := range own {
		text, err := files.reader(b.config.Limits.EssayMB, true)(name)
		if texts[name] = string(text); err != nil && !files.faults.Failed() {
			t.faults.Error(diag.Place{File: name}, err.Error(), "make the file readable, or remove it")
		}
	}
	t.inputs, t.faults = files.done(), append(t.faults, files.faults...)

	set := template.New("").Funcs(templateFunctions(language.Make(b.config.Language)))
	all := strings.Join(slices.Collect(maps.Values(texts)), "\n")
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		short := strings.TrimPrefix(name, templateFolder)
		if _, err := set.New(short).Parse(texts[name]); err != nil {
			fault := newTemplateError(err)
			t.faults.Error(fault.place, fault.message, fault.remedy)
		}
		if !slices.Contains(builtIn, name) && !strings.Contains(all, strconv.Quote(short)) && !strings.Contains(texts[name], "define ") {
			remedy := fmt.Sprintf("call it from another with {{template %q .}}, or name it as one of: %s", short, strings.ReplaceAll(strings.Join(builtIn, ", "), templateFolder, ""))
			t.faults.Warn(diag.Place{File: name}, "this template replaces no built-in one, and none calls it", remedy)
		}
	}
	if !t.faults.Failed() {
		t.set = set
	}
	return t
}

func templateFunctions(lang language.Tag) template.FuncMap {
	digits := message.NewPrinter(lang)
	dayLayout := time.DateOnly // Go knows the months' names only in English
	if base, _ := lang.Base(); base.String() == "en" {
		dayLayout = "2 January 2006"
	}
	return template.FuncMap{
		"grouped": func(n int) string { return digits.Sprint(n) },
		"day":     func(t time.Time) string { return t.Format(dayLayout) },
	}
}

// The options keep the DOM as it is, but for comments, runs of spaces and empty attributes that mean
// nothing, such as class="". No minifier for SVG, JSON or CSS is registered, since they rewrite
// values: id="010" would become id="10".
var minifier = &html.Minifier{KeepEndTags: true, KeepDocumentTags: true, KeepWhitespace: true, KeepQuotes: true, KeepDefaultAttrVals: true}

var (
	noOtherMinifiers = minify.New()
	buffers          = sync.Pool{New: func() any { return new(bytes.Buffer) }}
)

func (t *templates) execute(p *page, theme *theme) ([]byte, error) {
	if t.set == nil {
		return nil, nil // the build has failed already
	}
	whole := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(whole)
	for styles := 0; styles != len(p.Styles); {
		styles = len(p.Styles)
		whole.Reset()
		if err := t.set.ExecuteTemplate(whole, "base.html", p); err != nil {
			return nil, newTemplateError(err)
		}
		// Only now is it known whether the page shows some other essay's formula, as in a title.
		p.setStyles(theme, bytes.Contains(whole.Bytes(), []byte("<math")))
	}
	return minified(whole.Bytes()), nil
}

// minified returns a smaller copy of a page, or a plain copy if the minifier cannot read it.
func minified(page []byte) []byte {
	input, output := buffers.Get().(*bytes.Buffer), buffers.Get().(*bytes.Buffer)
	defer buffers.Put(input)
	defer buffers.Put(output)
	input.Reset()
	output.Reset()
	input.Write(page) // the minifier works in place
	if err := minifier.Minify(noOtherMinifiers, output, input, nil); err != nil {
		return bytes.Clone(page)
	}
	return bytes.Clone(output.Bytes())
}

// A templateError is an error of html/template's, taken apart.
type templateError struct {
	place           diag.Place
	message, remedy string
}

func (e *templateError) Error() string { return e.place.String() + ": " + e.message }

var templateErrorPattern = regexp.MustCompile(`(?s)^(?:html/)?template: ?([^:]+)(?::(\d+))?(?::(\d+))?: (?:executing "[^"]*" at )?(.*)`)

func newTemplateError(err error) *templateError {
	e := &templateError{
		place:   diag.Place{File: templateFolder + "base.html"},
		message: err.Error(),
		remedy:  "correct the template; docs/themes.md lists the data that it gets",
	}
	if m := templateErrorPattern.FindStringSubmatch(err.Error()); m != nil {
		e.place.File, e.message = templateFolder+m[1], strings.NewReplacer("type *site.", "this ", "type site.", "this ").Replace(m[4])
		e.place.Line, _ = strconv.Atoi(m[2])
		if column, err := strconv.Atoi(m[3]); err == nil {
			e.place.Column = column + 1
		}
	}
	return e
}

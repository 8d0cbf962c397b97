// Package site builds a site in memory: from a folder of sources to files and diagnostics.
//
// A build has four phases.
//
//   - Read: the settings, the templates, and the list of files.
//   - Essays: each is parsed, run and rendered by itself, in parallel (essay.go).
//   - Resolve: every page gets its address (addresses.go), and the gaps that essays left for links
//     and assets are filled and checked (links.go).
//   - Render: the pages go through the templates (pages.go, render.go), and the feed, the sitemap and the
//     search index are made.
//
// Nothing here writes to the disk. A [Builder] that is used again runs only the essays whose inputs
// have changed, which is how the preview works; a new one trusts nothing.
package site

import (
	"context"
	"fmt"
	"maps"
	"runtime"
	"sync"
	"sync/atomic"

	"example.com/bouton/internal/assets"
	"example.com/bouton/internal/audit"
	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/source"
	"example.com/bouton/internal/tex"
	"example.com/bouton/internal/worker"
)

// Purpose says what a build is for.
type Purpose int

// The purposes of a build. All of them make the same checks.
const (
	Publish Purpose = iota // every file is made
	Check                  // no file is kept, and the solver is not compiled
	Preview                // pages that an edit did not touch are made when asked for
)

// Options configures a [Builder].
type Options struct {
	Source  string // the site's folder
	Purpose Purpose
	BaseURL string // normalised; replaces the one in site.toml
	Drafts  bool
	Strict  bool // warnings fail the build

	// Progress, if set, hears what is being done. It is called from several goroutines.
	Progress func(doing string, done, total int)
}

// A Builder builds one site, once or many times, but not twice at once.
type Builder struct {
	options Options
	pool    *worker.Pool

	// What the last build found, for the next to use if it still holds.
	audit     func() audit.Report
	known     map[string]knownFile
	essays    map[string]*essay
	bundles   map[string]*bundle
	templates *templates
	solver    assets.Asset
}

// NewBuilder returns a builder, which must be closed.
func NewBuilder(o Options) *Builder {
	if o.Progress == nil {
		o.Progress = func(string, int, int) {}
	}
	return &Builder{
		options: o,
		pool:    worker.NewPool(runtime.GOMAXPROCS(0)),
		audit:   sync.OnceValue(audit.PokerNim),
		bundles: map[string]*bundle{},
	}
}

// Close ends the processes that ran the essays' code.
func (b *Builder) Close() { b.pool.Close() }

// A build is one run of a [Builder].
type build struct {
	*Builder
	ctx    context.Context
	inputs *inputs
	config source.Config
	macros *tex.Macros

	libraries sync.Map // by file name, a func() parsedLibrary
	ran       atomic.Int64

	all      []*essay          // in file order, without hidden drafts
	home     *essay            // content/index.md, or nil
	bySource map[string]*essay // hidden drafts too
	copies   map[string]string // where each file that is copied goes, by its name
	outputs  outputs
	outline  *outline

	// The work of resolveGaps.
	fillings      map[*essay][]filling
	sizes         map[*File][2]int
	spellings     map[string]string // of the source files, by their names in small letters
	suggestions   int
	widgetSources []string

	mu          sync.Mutex
	diagnostics diag.List
}

// Build checks the site and makes its files. If ctx ends first, the result holds an error.
func (b *Builder) Build(ctx context.Context) *Result {
	run := &build{Builder: b, ctx: ctx, outputs: newOutputs()}
	tree, err := source.Open(b.options.Source)
	if err != nil {
		run.fail(diag.Place{}, err.Error(), "give the site's folder with --source, or start one with: bouton new site DIR")
		return run.result()
	}
	defer tree.Close()
	run.inputs = newInputs(tree, b.known)
	run.guarded(diag.Place{}, run.phases)
	b.known = run.inputs.known
	if ctx.Err() != nil {
		run.diagnostics = nil
		run.fail(diag.Place{}, "the build was interrupted", "")
	}
	return run.result()
}

func (b *build) phases() {
	go b.audit()
	content, static := b.walk("content"), b.walk("static")
	if len(content) == 0 && !b.inputs.isFolder("content") {
		b.fail(diag.Place{}, "there is no folder content/ in "+b.options.Source, "give the site's folder with --source, or start one with: bouton new site DIR")
		return
	}
	b.readConfig()
	b.readTemplates()
	theme := b.startTheme(static)
	defer theme.wait()

	b.buildEssays(content)
	if b.ctx.Err() != nil {
		return
	}
	b.assignAddresses(content, static)
	b.outline = newOutline(b.config, b.all, b.home)
	b.addPages(theme)
	b.resolveGaps(theme)
	b.withholdWidgetSources()
	b.addTheme(theme)
	if !b.failed() { // or a bundle may have stopped short
		theme.reportUnused(static)
	}
	b.outputs.reportClashes(b)
	b.render()
}

func (b *build) walk(folder string) []source.File {
	files, faults := b.inputs.walk(folder)
	b.report(faults)
	return files
}

func (b *build) readConfig() {
	config, faults := source.ReadConfig(b.inputs.tree)
	b.report(faults)
	if b.options.BaseURL != "" {
		config.BaseURL = b.options.BaseURL
	}
	b.config = config
	b.macros, faults = defineMacros(nil, config.Macros)
	b.report(faults)
	_, faults = b.loadLibraries(b.inputs.recorder(), config.Bibliography, "")
	b.report(faults)
}

func (b *build) buildEssays(content []source.File) {
	var names []string
	for _, file := range content {
		if source.IsEssay(file.Name) {
			names = append(names, file.Name)
		}
	}
	built := make([]*essay, len(names))
	b.forEach("checking essays", len(names), func(i int) {
		if old := b.essays[names[i]]; old != nil && b.inputs.unchanged(old.inputs) {
			built[i] = old
			return
		}
		b.ran.Add(1)
		b.guarded(diag.Place{File: names[i]}, func() {
			if e := b.buildEssay(names[i]); b.ctx.Err() == nil {
				built[i] = e
			}
		})
	})

	b.bySource = make(map[string]*essay, len(names))
	for _, e := range built {
		if e == nil {
			continue
		}
		b.bySource[e.name] = e
		b.report(e.diagnostics)
		if !e.hidden {
			b.all = append(b.all, e)
		}
	}
	if b.ctx.Err() != nil && b.essays != nil { // keep what this build did not reach
		maps.Copy(b.essays, b.bySource)
	} else {
		b.essays = b.bySource
	}
}

// forEach calls do(0) to do(n-1) on all cores, and stops early if the build is cancelled.
func (b *build) forEach(doing string, n int, do func(i int)) {
	var next, done atomic.Int64
	var workers sync.WaitGroup
	b.options.Progress(doing, 0, n)
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n && b.ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				do(i)
				b.options.Progress(doing, int(done.Add(1)), n)
			}
		})
	}
	workers.Wait()
}

// InternalError begins the message for a panic, which is a fault of Bouton's and not of the site's.
const InternalError = "internal error"

func (b *build) guarded(at diag.Place, do func()) {
	defer func() {
		if cause := recover(); cause != nil {
			b.fail(at, fmt.Sprint(InternalError, ": ", cause), "this is a fault in Bouton: please report it, with the file")
		}
	}()
	do()
}

func (b *build) report(faults diag.List) {
	if len(faults) > 0 {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.diagnostics = append(b.diagnostics, faults...)
	}
}

func (b *build) fail(at diag.Place, message, remedy string) {
	b.report(diag.List{{Severity: diag.Error, Place: at, Message: message, Remedy: remedy}})
}

func (b *build) warn(at diag.Place, message, remedy string) {
	b.report(diag.List{{Severity: diag.Warning, Place: at, Message: message, Remedy: remedy}})
}

func (b *build) failed() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.audit().Failures) > 0 || b.diagnostics.Failed() || b.options.Strict && len(b.diagnostics) > 0
}

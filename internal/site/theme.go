package site

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"example.com/bouton/internal/assets"
	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/markdown"
	"example.com/bouton/internal/source"
	"example.com/bouton/internal/wasmbuild"
)

// A bundle is the bundler's work, kept for as long as the files that it read stay the same.
type bundle struct {
	assets.Bundle
	inputs *recorder
}

func (b *build) bundle(key string, run func(assets.Reader) assets.Bundle) *bundle {
	b.mu.Lock()
	kept := b.bundles[key]
	b.mu.Unlock()
	if kept != nil && b.inputs.unchanged(kept.inputs) {
		return kept
	}
	files := b.inputs.recorder()
	made := &bundle{Bundle: run(files.reader(b.config.Limits.EssayMB, false)), inputs: files.done()}
	made.Diagnostics = append(made.Diagnostics, files.faults...)
	b.mu.Lock()
	defer b.mu.Unlock()
	b.bundles[key] = made
	return made
}

func (b *build) widget(gap markdown.Gap) *bundle {
	made := b.bundle(fmt.Sprint(gap.Target, " ", gap.Place), func(read assets.Reader) assets.Bundle {
		return assets.Widget(gap.Target, gap.Place, read)
	})
	b.widgetSources = slices.AppendSeq(b.widgetSources, maps.Keys(made.inputs.reads))
	return made
}

func (b *build) publish(a assets.Asset) filling {
	b.outputs.addAsset(b, a)
	return filling{file: b.outputs.files[a.Path], path: a.Path}
}

func (b *build) publishBundle(made *bundle) filling {
	if b.report(made.Diagnostics); made.Main.Path == "" {
		return filling{}
	}
	for _, other := range made.Others {
		b.publish(other)
	}
	return b.publish(made.Main)
}

// compileSolver comes after the checks, since it can take seconds.
func (b *build) compileSolver() filling {
	if b.options.Purpose == Check || b.failed() {
		return filling{}
	}
	if b.solver.Path == "" {
		b.options.Progress("compiling the solver to WebAssembly", 0, 0)
		module, err := wasmbuild.Solver(b.ctx)
		if err != nil {
			b.fail(diag.Place{}, err.Error(), "")
			return filling{}
		}
		b.solver = assets.New("solver.wasm", module)
	}
	return b.publish(b.solver)
}

// A theme is the style sheets and scripts of one build. Each is bundled on first need, so a site
// carries only those that it uses.
type theme struct {
	build     *build
	hasCustom bool
	early     sync.WaitGroup
	entries   sync.Map // by entry point, a func() *bundle

	// The addresses, from the site's root, that addTheme found. "" is unused.
	siteStyle, mathStyle, customStyle, searchScript, figureScript, icon, font string
}

// startTheme bundles what every page needs, while the essays are built.
func (b *build) startTheme(static []source.File) *theme {
	t := &theme{build: b}
	for _, file := range static {
		t.hasCustom = t.hasCustom || file.Name == path.Join(assets.ThemeFolder, assets.CustomStyle)
	}
	t.early.Go(func() {
		b.guarded(diag.Place{File: assets.ThemeFolder}, func() {
			t.bundle(assets.SiteStyle)
			t.bundle(assets.SearchScript)
		})
	})
	return t
}

func (t *theme) wait() { t.early.Wait() }

func (t *theme) bundle(entry string) *bundle {
	get, _ := t.entries.LoadOrStore(entry, sync.OnceValue(func() *bundle {
		return t.build.bundle(entry, func(read assets.Reader) assets.Bundle { return assets.Theme(entry, read) })
	}))
	return get.(func() *bundle)()
}

// reportUnused warns of a site's theme files that no bundle has read, such as a misspelt custom.css.
func (t *theme) reportUnused(static []source.File) {
	read := map[string]bool{}
	for _, get := range t.entries.Range {
		for name := range get.(func() *bundle)().inputs.reads {
			read[name] = true
		}
	}
	var unused []string
	for _, file := range static {
		if strings.HasPrefix(file.Name, assets.ThemeFolder+"/") && !read[file.Name] {
			unused = append(unused, file.Name)
		}
	}
	if slices.ContainsFunc(unused, assets.IsBuiltIn) {
		return // no page needs it yet, and it may name the others
	}
	for _, name := range unused {
		t.build.warn(diag.Place{File: name}, "this file replaces none of the theme's, and none names it, so it is not published",
			"name it custom.css, import it from there, or move it out of "+assets.ThemeFolder+"/")
	}
}

// addTheme publishes the parts of the theme that the pages need.
func (b *build) addTheme(t *theme) {
	publish := func(entry string) string { return escapePath(b.publishBundle(t.bundle(entry)).path) }
	t.siteStyle, t.searchScript = publish(assets.SiteStyle), publish(assets.SearchScript)
	if t.hasCustom {
		t.customStyle = publish(assets.CustomStyle)
	}
	for _, own := range []string{"favicon.png", "favicon.ico", "favicon.svg"} {
		if b.outputs.files[own] != nil {
			t.icon = own
		}
	}
	if t.icon == "" {
		t.icon = publish(assets.Icon)
	}

	var hasMath, hasFigures bool
	for _, e := range b.all {
		hasMath = hasMath || e.page.HasMath || e.title.HasMath() || e.description.HasMath() || e.series.HasMath()
		hasFigures = hasFigures || e.hasFigures
	}
	if hasFigures {
		t.figureScript = publish(assets.FigureScript)
	}
	if hasMath {
		t.mathStyle = publish(assets.MathStyle)
		for _, other := range t.bundle(assets.MathStyle).Others {
			// Any other font is for rare symbols, and is left for the browser to ask for.
			if isMain, _ := path.Match("math.*.woff2", path.Base(other.Path)); isMain {
				t.font = escapePath(other.Path)
			}
		}
	}
}

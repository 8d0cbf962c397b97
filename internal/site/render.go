package site

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/bouton/internal/diag"
)

// render makes the files. A preview makes only those whose templates have not yet met their data.
func (b *build) render() {
	var due []*File
	for _, path := range slices.Sorted(maps.Keys(b.outputs.files)) {
		file := b.outputs.files[path]
		if file.make != nil && (b.options.Purpose != Preview || b.templates.untried || file.essay != nil && file.essay.untried) {
			due = append(due, file)
		}
	}
	// Pages made from several essays go first, so that each essay can be let go with its own page.
	var own, shared []*File
	for _, file := range due {
		if file.essay != nil {
			own = append(own, file)
		} else {
			shared = append(shared, file)
		}
	}
	for _, files := range [][]*File{shared, own} {
		b.forEach("rendering pages", len(files), func(i int) {
			b.guarded(diag.Place{File: files[i].origin.File}, func() { b.renderFile(files[i]) })
		})
	}
	if !b.failed() && b.ctx.Err() == nil {
		b.templates.untried = false
		for _, e := range b.all {
			e.untried = false
		}
	}
}

func (b *build) renderFile(file *File) {
	data, err := file.make()
	var fault *templateError
	if errors.As(err, &fault) {
		b.fail(fault.place, fault.message, fault.remedy)
	} else if err != nil {
		b.fail(file.origin, fmt.Sprintf("cannot make %s: %v", file.Path, err), "")
	}
	if file.make = nil; b.options.Purpose != Check {
		file.data = data
	}
	if file.essay != nil && b.options.Purpose != Preview {
		file.essay.page.Body = ""
	}
}

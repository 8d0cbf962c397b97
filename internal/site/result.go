package site

import (
	"bytes"
	"io"
	"maps"
	"slices"
	"strings"

	"example.com/bouton/internal/audit"
	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/publish"
	"example.com/bouton/internal/script"
)

// A Result is what came of a build.
type Result struct {
	OK          bool
	Diagnostics diag.List        // in file order, with their source lines
	Files       map[string]*File // by path; nil unless OK
	BasePath    string           // the path of base_url, or "/"
	Inputs      []string         // every file that was read or looked for

	PokerNim audit.Report
	Essays   int
	Ran      int // how many essays had to be run, which in a first build is all of them
	Claims   []script.Claim
	Printed  string // by the essays' code
}

// A File is one file of the built site.
type File struct {
	Path string

	// One of these gives the content.
	data []byte
	make func() ([]byte, error)
	open func() (io.ReadCloser, error)

	origin diag.Place // what asked for it
	essay  *essay     // whose page it is, if anyone's
}

// Open gives the file's content. It is safe for concurrent use.
func (f *File) Open() (io.ReadCloser, error) {
	if f.open != nil {
		return f.open()
	}
	data := f.data
	if f.make != nil {
		var err error
		if data, err = f.make(); err != nil {
			return nil, err
		}
	}
	return io.NopCloser(bytes.NewReader(data)), nil
}

// Publishable returns the files in the order of their paths.
func (r *Result) Publishable() []publish.File {
	files := make([]publish.File, 0, len(r.Files))
	for _, path := range slices.Sorted(maps.Keys(r.Files)) {
		if f := r.Files[path]; f.open == nil && f.make == nil {
			files = append(files, publish.File{Path: path, Data: f.data})
		} else {
			files = append(files, publish.File{Path: path, Open: f.Open})
		}
	}
	return files
}

func (b *build) result() *Result {
	r := &Result{PokerNim: b.audit(), BasePath: basePath(b.config.BaseURL), Ran: int(b.ran.Load())}
	for _, failure := range r.PokerNim.Failures {
		b.fail(diag.Place{}, "the Poker Nim audit failed: "+failure, "the solver is wrong, so no claim can be trusted; use another build of Bouton, and please report this")
	}
	var printed strings.Builder
	for _, e := range b.all {
		if e != b.home {
			r.Essays++
		}
		r.Claims = append(r.Claims, e.claims...)
		printed.WriteString(e.printed)
	}
	r.Printed = printed.String()

	r.Diagnostics = b.diagnostics.Sorted()
	if b.inputs != nil {
		r.Diagnostics.Quote(b.inputs.quote)
		r.Inputs = slices.Collect(maps.Keys(b.inputs.known))
	}
	if r.OK = !b.failed(); r.OK {
		r.Files = b.outputs.files
	}
	return r
}

package site

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"strings"
	"sync"

	"example.com/bouton/internal/bib"
	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/source"
)

type parsedLibrary struct {
	library *bib.Library
	faults  diag.List
	err     error
}

// loadLibraries reads the BibTeX files that a setting names. folder is the essay's, or "" for
// site.toml. A file is looked for there, then at the site's root, then in content/.
func (b *build) loadLibraries(files *recorder, names []source.Setting, folder string) ([]*bib.Library, diag.List) {
	var libraries []*bib.Library
	var faults diag.List
	var chain string // the files so far
	for _, setting := range names {
		folders := []string{folder, "", "content"}
		if strings.HasPrefix(setting.Value, "/") {
			folders = []string{"content", ""}
		}
		var found parsedLibrary
		var firstErr error
		for _, in := range folders {
			name := path.Join(".", in, setting.Value)
			files.dependOn(name, b.config.Limits.EssayMB)
			found = b.library(name, chain, libraries)
			if firstErr = cmp.Or(firstErr, found.err); !errors.Is(found.err, fs.ErrNotExist) {
				chain += name + "\n"
				break
			}
		}
		if found.err != nil {
			faults.Error(setting.Place, "cannot read the bibliography: "+firstErr.Error(), "name a BibTeX file inside the site, by its path from this file")
		}
		if faults = append(faults, found.faults...); found.library != nil {
			libraries = append(libraries, found.library)
		}
	}
	return libraries, faults
}

// library parses a file once in a build, however many essays cite from it. It may use the
// abbreviations of the earlier libraries in its list, whose files chain names.
func (b *build) library(name, chain string, earlier []*bib.Library) parsedLibrary {
	parse, _ := b.libraries.LoadOrStore(chain+name, sync.OnceValue(func() parsedLibrary {
		text, faults, err := b.inputs.load(name, b.config.Limits.EssayMB, true)
		if err != nil || faults.Failed() {
			return parsedLibrary{faults: faults, err: err}
		}
		library, more := bib.Parse(name, text, earlier...)
		return parsedLibrary{library: library, faults: append(faults, more...)}
	}))
	return parse.(func() parsedLibrary)()
}

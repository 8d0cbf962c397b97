package site

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"example.com/bouton/internal/assets"
)

// outputs is the set of files that a build will make. It lets no two have one address, even on a
// system that does not tell capitals from small letters.
type outputs struct {
	files  map[string]*File
	folded map[string]*File
}

func newOutputs() outputs { return outputs{map[string]*File{}, map[string]*File{}} }

func (o outputs) add(b *build, file *File) {
	key := strings.ToLower(file.Path)
	if other := o.folded[key]; other != nil {
		b.reportClash(file, other)
		return
	}
	o.files[file.Path], o.folded[key] = file, file
}

func (o outputs) remove(file *File) {
	delete(o.files, file.Path)
	delete(o.folded, strings.ToLower(file.Path))
}

// addAsset adds a file that is named after its content, so that a second of that name is the same.
func (o outputs) addAsset(b *build, a assets.Asset) {
	if o.files[a.Path] == nil {
		o.add(b, &File{Path: a.Path, data: a.Data})
	}
}

// reportClashes finds the files that stand where another needs a folder.
func (o outputs) reportClashes(b *build) {
	for key, file := range o.folded {
		for folder := path.Dir(key); folder != "."; folder = path.Dir(folder) {
			if other := o.folded[folder]; other != nil {
				b.reportClash(other, file)
			}
		}
	}
}

func (b *build) reportClash(file, other *File) {
	if file.origin.File == "" {
		file, other = other, file
	}
	name := func(f *File) string { return cmp.Or(f.origin.String(), "the built-in "+f.Path) }
	b.fail(file.origin, fmt.Sprintf("%s and %s would both be published at %s", name(other), name(file), file.Path), "rename one of them, or change its slug or alias")
}

// Package assets makes the files that pages load: the theme's style sheets and scripts, the math
// font, and authors' widgets.
//
// Each is named after its content, so a host may cache it for ever. The bundler has no access to
// the disk: it sees only what a [Reader] gives it.
package assets

import (
	"crypto/sha256"
	"fmt"
	"path"
	"strings"

	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/source"
)

// Folder is where the assets lie in a built site.
const Folder = "assets"

// An Asset is one file of the built site.
type Asset struct {
	Path string // from the site's root
	Data []byte
}

// New names data after name and its content.
func New(name string, data []byte) Asset {
	sum := sha256.Sum256(data)
	ext := path.Ext(name)
	stem := source.Slug(strings.TrimSuffix(path.Base(name), ext))
	return Asset{fmt.Sprintf("%s/%s.%x%s", Folder, stem, sum[:5], strings.ToLower(ext)), data}
}

// A Bundle is an asset with those that it refers to.
type Bundle struct {
	Main        Asset // zero if the diagnostics hold an error
	Others      []Asset
	Diagnostics diag.List
}

// A Reader gives a file by its slash-separated name from the site's root.
type Reader func(name string) ([]byte, error)

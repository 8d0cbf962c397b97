// Package mathfont supplies the fonts that formulas are set in. Latin Modern Math has the MATH
// table that lets a browser stretch braces and place limits. STIX Two Math has what it lacks, a
// roundhand alphabet and some rare symbols, and readers fetch it only for those.
package mathfont

import (
	"io/fs"
	"slices"

	"codeberg.org/go-fonts/latin-modern/lmmath"
	"codeberg.org/go-fonts/stix/stix2mathregular"

	"example.com/bouton/internal/cache"
)

// originals holds the fonts by the names under which the theme's math.css asks for them.
var originals = map[string][]byte{"math.woff2": lmmath.TTF, "rare.woff2": stix2mathregular.TTF}

// Has reports whether there is a font of that name.
func Has(name string) bool { return originals[name] != nil }

// File returns the font of that name, unchanged but for its compression, or [fs.ErrNotExist].
func File(name string) ([]byte, error) {
	font, ok := originals[name]
	if !ok {
		return nil, fs.ErrNotExist
	}
	return cache.Get(name, slices.Concat([]byte(packing), font), func() ([]byte, error) { return pack(font) })
}

// Licence returns the notice that must go wherever the fonts go.
func Licence() string {
	return `Each font here holds the tables of its original, unchanged, in a WOFF2 container.

Latin Modern Math, version 1.959

Copyright 2012--2014 for Latin Modern Math OTF by B. Jackowski, P. Strzelczyk and P. Pianowski
(on behalf of TeX users groups).

The font is released under the GUST Font License, version 1.0 of 22 June 2009. By that licence it
may be distributed and modified under the conditions of the LaTeX Project Public License, version
1.3c or any later one. The licence also asks, without requiring it, that a derived font be renamed.

The licences in full, and the original:
  http://www.gust.org.pl/fonts/licenses/GUST-FONT-LICENSE.txt
  http://www.latex-project.org/lppl.txt
  http://www.gust.org.pl/projects/e-foundry/latin-modern

STIX Two Math, version 2.13 b171

Copyright 2001-2021 The STIX Fonts Project Authors (https://github.com/stipub/stixfonts).

The font is released under the SIL Open Font License, version 1.1. The licence in full:
  https://scripts.sil.org/OFL
`
}

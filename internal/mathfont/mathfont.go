// Package mathfont supplies the font that formulas are set in: Latin Modern Math, whose MATH
// table is what lets a browser stretch braces and place limits.
package mathfont

import (
	"slices"

	"codeberg.org/go-fonts/latin-modern/lmmath"

	"example.com/bouton/internal/cache"
)

// WOFF2 returns the font, unchanged but for its compression.
func WOFF2() ([]byte, error) {
	key := slices.Concat([]byte(packing), lmmath.TTF)
	return cache.Get("math-font", key, func() ([]byte, error) { return pack(lmmath.TTF) })
}

// Licence returns the notice that must go wherever the font goes.
func Licence() string {
	return `Latin Modern Math, version 1.959

Copyright 2012--2014 for Latin Modern Math OTF by B. Jackowski, P. Strzelczyk and P. Pianowski
(on behalf of TeX users groups).

The font is released under the GUST Font License, version 1.0 of 22 June 2009. By that licence it
may be distributed and modified under the conditions of the LaTeX Project Public License, version
1.3c or any later one. The licence also asks, without requiring it, that a derived font be renamed.

The licences in full:
  http://www.gust.org.pl/fonts/licenses/GUST-FONT-LICENSE.txt
  http://www.latex-project.org/lppl.txt

This copy holds the tables of latinmodern-math.otf, unchanged, in a WOFF2 container. The original
is at http://www.gust.org.pl/projects/e-foundry/latin-modern.
`
}

// Package bouton holds the files that the command carries with it. The checkout is both the tool
// and its first site, so the built-in theme is simply that site's.
//
// The API for Go programs is [example.com/bouton/solver].
package bouton

import "embed"

// Theme holds templates/ and static/theme/.
//
//go:embed templates static/theme
var Theme embed.FS

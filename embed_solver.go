package bouton

import (
	"embed"
	"io/fs"
)

//go:embed wasm/*.go internal/board/*.go solver/*.go
var solverSources embed.FS

// SolverSources holds wasm/ and all that it imports, to be compiled for the browser.
var SolverSources fs.FS = solverSources

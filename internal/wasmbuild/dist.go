//go:build dist

package wasmbuild

import (
	"context"
	_ "embed"
)

//go:embed solver.wasm
var precompiled []byte

// Solver returns the WebAssembly module that the command was built with.
func Solver(context.Context) ([]byte, error) {
	return precompiled, nil
}

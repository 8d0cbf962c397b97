//go:build ignore

// Generate writes solver.wasm, which the build tag "dist" embeds.
package main

import (
	"context"
	"log"
	"os"

	"example.com/bouton/internal/wasmbuild"
)

func main() {
	module, err := wasmbuild.Solver(context.Background())
	if err == nil {
		err = os.WriteFile("solver.wasm", module, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

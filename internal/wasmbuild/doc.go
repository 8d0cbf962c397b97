// Package wasmbuild provides the solver as WebAssembly.
//
// The command carries the sources of wasm/ and of what it imports. [Solver] compiles them with the
// Go toolchain on first need and caches the result by their content and the Go version, so a
// checkout and an installed binary take the same path and give the same bytes.
//
// Under the build tag "dist" the command carries solver.wasm instead, and needs no Go. cmd/dist
// supplies that file.
package wasmbuild

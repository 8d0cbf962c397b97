//go:build !dist

package wasmbuild

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"example.com/bouton"
	"example.com/bouton/internal/cache"
)

// The recipe is all that decides the module's bytes, besides the sources and the Go version.
var (
	goMod     = "module example.com/bouton\n\ngo " + oldestGo + "\n"
	arguments = []string{
		"build", "-buildmode=c-shared", "-trimpath", "-buildvcs=false", "-ldflags=-s -w",
		// Inlining makes the download larger, and pays only in the search.
		"-gcflags=all=-l", "-gcflags=example.com/bouton/solver=",
	}
	settings = []string{"GOOS=wasip1", "GOARCH=wasm", "CGO_ENABLED=0", "GOENV=off", "GOWORK=off", "GOTOOLCHAIN=local", "GOPROXY=off"}
)

// afterLinking names what is done to the linker's output. Change it when that changes.
const afterLinking = "join segments"

// Solver returns the WebAssembly module. An error's text includes its remedy.
func Solver(ctx context.Context) ([]byte, error) {
	tool, err := findGo(ctx)
	if err != nil {
		return nil, err
	}
	files, err := sources(bouton.SolverSources)
	if err != nil {
		return nil, err
	}
	return cache.Get("solver", key(tool.version, files), func() ([]byte, error) {
		module, err := compile(ctx, tool, files)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil {
			return nil, fmt.Errorf("cannot compile the solver to WebAssembly with %s: %w", tool.version, err)
		}
		return module, nil
	})
}

type source struct {
	name string
	text []byte
}

// sources leaves out the tests, which an embed pattern cannot.
func sources(tree fs.FS) ([]source, error) {
	files := []source{{"go.mod", []byte(goMod)}}
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(tree, name)
		files = append(files, source{name, text})
		return err
	})
	return files, err
}

func key(goVersion string, files []source) []byte {
	hash := sha256.New()
	fmt.Fprintln(hash, goVersion, arguments, settings, afterLinking)
	for _, file := range files {
		fmt.Fprintln(hash, file.name, len(file.text))
		hash.Write(file.text)
	}
	return hash.Sum(nil)
}

func compile(ctx context.Context, tool toolchain, files []source) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "bouton-solver-")
	if err != nil {
		return nil, fmt.Errorf("%w; set TMPDIR to a folder that can be written", err)
	}
	defer os.RemoveAll(scratch)

	module := filepath.Join(scratch, "module")
	for _, file := range files {
		path := filepath.Join(module, filepath.FromSlash(file.name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return nil, err
		}
		if err := os.WriteFile(path, file.text, 0o644); err != nil {
			return nil, err
		}
	}

	output := filepath.Join(scratch, "solver.wasm")
	build := func(goCache string) error {
		cmd := exec.CommandContext(ctx, tool.command, slices.Concat(arguments, []string{"-o", output, "./wasm"})...)
		cmd.Dir, cmd.Env = module, environment(scratch, goCache)
		killWithChildren(cmd)
		if said, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("%w\n%s", err, bytes.TrimSpace(said))
		}
		return nil
	}
	// The user's build cache saves compiling the runtime again. If it is missing, unwritable or
	// damaged, an empty one does as well.
	if shared := userGoCache(); shared == "" || build(shared) != nil {
		if err := build(filepath.Join(scratch, "cache")); err != nil {
			return nil, err
		}
	}
	compiled, err := os.ReadFile(output)
	return joinSegments(compiled), err
}

// environment holds none of the user's Go settings: they would break the build or change its bytes.
func environment(scratch, goCache string) []string {
	return slices.Concat(settings, []string{
		"GOCACHE=" + goCache,
		"GOPATH=" + filepath.Join(scratch, "gopath"),
		"GOTMPDIR=" + scratch, "TMPDIR=" + scratch, "TMP=" + scratch,
	})
}

func userGoCache() string {
	if dir := os.Getenv("GOCACHE"); filepath.IsAbs(dir) {
		return dir
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "go-build")
}

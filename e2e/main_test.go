// Package e2e tests the real command, and the pages that it builds, as authors and readers meet them.
package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	// The tests only run the command. This import makes "go test" run them again when the theme changes.
	_ "example.com/bouton"
	"example.com/bouton/internal/browsertest"
)

// scratch is a folder that lasts for all the tests.
var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "bouton-e2e-"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(scratch)
	defer browsertest.Close()
	m.Run()
}

var compileCommand = sync.OnceValues(func() (string, error) {
	path := filepath.Join(scratch, "bouton")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	if output, err := exec.Command("go", "build", "-o", path, "../cmd/build").CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, output)
	}
	return path, nil
})

// command returns the path of the bouton command, which is compiled once.
func command(t testing.TB) string {
	t.Helper()
	path, err := compileCommand()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// A result is what one run of the command left behind.
type result struct {
	status         int
	stdout, stderr string
}

// run runs the command in dir.
func run(t testing.TB, dir string, args ...string) result {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), command(t), args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	cmd.Env = append(os.Environ(), "GITHUB_ACTIONS=") // mistakes made on purpose are no annotations
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return result{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// writeSite makes a folder of files, each named by its slash path from the site's root.
func writeSite(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// readFolder returns what is under dir, by slash path. A folder's path ends in "/".
func readFolder(t testing.TB, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, e fs.DirEntry, err error) error {
		var data []byte
		switch {
		case err != nil || name == ".":
			return err
		case e.IsDir():
			name += "/"
		case e.Type().IsRegular():
			data, err = os.ReadFile(filepath.Join(dir, name))
		}
		found[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// filesUnder is readFolder without the folders.
func filesUnder(t testing.TB, dir string) map[string]string {
	t.Helper()
	files := readFolder(t, dir)
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasSuffix(name, "/") })
	return files
}

// buildSite builds a site that must have no mistake, and returns the folder of its output.
func buildSite(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := writeSite(t, files)
	if r := run(t, dir, "build"); r.status != 0 {
		t.Fatalf("the build ended with status %d:\n%s%s", r.status, r.stdout, r.stderr)
	}
	return filepath.Join(dir, "public")
}

// hostSite builds a site and serves it to the browser.
func hostSite(t testing.TB, files map[string]string) *browsertest.Host {
	t.Helper()
	browsertest.Require(t)
	return browsertest.Serve(t, buildSite(t, files))
}

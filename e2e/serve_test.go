package e2e

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

// The preview itself is tested in internal/serve, where the race detector sees it.

const previewAddress = `http://127\.0\.0\.1:\d+/`

// startPreview returns the command, and the address that it prints.
func startPreview(t *testing.T, dir string, args ...string) (*runningCommand, string) {
	t.Helper()
	c := startCommand(t, dir, append(args, "--port", "0")...)
	return c, c.await(previewAddress)
}

func fetchPreview(t *testing.T, address string) (status int, body string) {
	t.Helper()
	response, err := http.Get(address)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, string(text)
}

func TestServeReportsEachBuildAndLeavesTheDestinationAlone(t *testing.T) {
	dir := writeSite(t, map[string]string{"content/a.md": "First.", "content/b.md": "B.", "public/thesis.tex": "mine"})
	c, address := startPreview(t, t.TempDir(), "serve", "-s", dir)
	c.await(`Built in .* \(2 files run\): 2 essays, 0 claims`)
	if _, page := fetchPreview(t, address+"a/"); !strings.Contains(page, "First.") {
		t.Errorf("the page is %s", page)
	}

	if err := os.WriteFile(filepath.Join(dir, "content", "a.md"), []byte(`[No]{check="False"}`), 0o644); err != nil {
		t.Fatal(err)
	}
	c.await(`(?s)content/a.md:1:\d+: error: .*Failed in .* \(1 file run\): 2 essays, 1 claim`)
	if entries, _ := os.ReadDir(filepath.Join(dir, "public")); len(entries) != 1 {
		t.Errorf("the destination holds %v", entries)
	}

	if runtime.GOOS != "windows" {
		c.Process.Signal(os.Interrupt)
		if status, output := c.finish(); status != 0 {
			t.Errorf("Ctrl-C gives status %d:\n%s", status, output)
		}
	}
}

func TestServeShowsDraftsOnRequest(t *testing.T) {
	dir := writeSite(t, map[string]string{"content/a.md": "---\ndraft: true\n---\nSoon."})
	for args, want := range map[string]int{"serve --quiet": http.StatusNotFound, "serve -D": http.StatusOK} {
		_, address := startPreview(t, dir, strings.Fields(args)...)
		if status, _ := fetchPreview(t, address+"a/"); status != want {
			t.Errorf("bouton %s answers %d, want %d", args, status, want)
		}
	}
}

func TestServeSaysWhyItCannotStart(t *testing.T) {
	holder, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer holder.Close()
	port := holder.Addr().(*net.TCPAddr).Port

	dir := writeSite(t, map[string]string{"content/a.md": "A."})
	for source, want := range map[string]string{
		".":            fmt.Sprintf("port %d is already in use\n  remedy: stop the program that holds it, which may be another preview, or use --port ", port),
		"missing":      "there is no folder missing\n  remedy: ",
		"content/a.md": "there is no folder content/a.md\n  remedy: ",
	} {
		if r := run(t, dir, "serve", "-s", source, "-p", strconv.Itoa(port)); r.status != 1 || r.stdout != "" || !strings.Contains(r.stderr, want) {
			t.Errorf("got %+v, want status 1 and %q", r, want)
		}
	}
}

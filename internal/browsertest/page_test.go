package browsertest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestMain(m *testing.M) {
	defer Close()
	m.Run()
}

// Every browser test leans on these faults being noticed.
func TestFaultsAreNoticed(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"index.html": `<!doctype html><p style="color: red"><img src="missing.png"><script src="a.js"></script>`,
		"a.js":       `console.error("logged"); throw new Error("thrown")`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	page := Open(t, Serve(t, dir).URL, Options{AllowErrors: true})
	page.Wait(`document.images[0].complete`)
	errors := strings.Join(page.Errors(), "\n")
	for _, want := range []string{"Content Security Policy", "missing.png", "logged", "thrown"} {
		if !strings.Contains(errors, want) {
			t.Errorf("no %q among the errors:\n%s", want, errors)
		}
	}
}

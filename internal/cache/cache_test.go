package cache

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func artefact(key string) string { return strings.Repeat(key, 50_000) }

// get checks what the cache gives for a key, and reports whether that had to be made.
func get(t *testing.T, key string) (made bool) {
	t.Helper()
	data, err := Get("thing", []byte(key), func() ([]byte, error) {
		made = true
		return []byte(artefact(key)), nil
	})
	if err != nil || string(data) != artefact(key) {
		t.Errorf("%s: got %d bytes, %.10q…, and %v", key, len(data), data, err)
	}
	return made
}

// onlyEntry fills a new cache with one key, and returns its file.
func onlyEntry(t *testing.T, key string) string {
	t.Setenv("BOUTON_CACHE", filepath.Join(t.TempDir(), "not", "yet"))
	get(t, key)
	names, _ := filepath.Glob(filepath.Join(Dir(), "*"))
	if len(names) != 1 {
		t.Fatalf("the cache holds %q", names)
	}
	return names[0]
}

func TestEachKeyIsMadeOnce(t *testing.T) {
	onlyEntry(t, "a")
	if get(t, "a") || !get(t, "b") || get(t, "b") || get(t, "a") {
		t.Error("an entry was made twice, or stood in for another")
	}
}

func TestAFailureIsNotKept(t *testing.T) {
	onlyEntry(t, "a")
	failure := errors.New("no compiler")
	if _, err := Get("thing", []byte("b"), func() ([]byte, error) { return []byte("half"), failure }); err != failure || !get(t, "b") {
		t.Errorf("got %v, or the failure was kept", err)
	}
}

func TestADamagedEntryIsMadeAgain(t *testing.T) {
	other := onlyEntry(t, "b")
	for name, damage := range map[string]func(path string) error{
		"emptied":    func(path string) error { return os.Truncate(path, 0) },
		"cut short":  func(path string) error { return os.Truncate(path, 1000) },
		"lengthened": func(path string) error { return os.Truncate(path, 1<<20) },
		"a folder":   func(path string) error { return errors.Join(os.Remove(path), os.Mkdir(path, 0o755)) },
		"another's":  func(path string) error { return errors.Join(os.Remove(path), os.Link(other, path)) },
		"one bit": func(path string) error {
			data, _ := os.ReadFile(path)
			data[len(data)/2] ^= 1
			return os.WriteFile(path, data, 0o644)
		},
	} {
		must(t, damage(onlyEntry(t, "a")))
		if !get(t, "a") || get(t, "a") {
			t.Errorf("%s: the entry was trusted, or not mended", name)
		}
	}
}

func TestAnUnusableCacheIsDoneWithout(t *testing.T) {
	t.Setenv("BOUTON_CACHE", filepath.Join(onlyEntry(t, "a"), "under a file"))
	if first, second := get(t, "a"), get(t, "a"); !first || !second {
		t.Error("something was kept under a file")
	}
	for _, variable := range []string{"BOUTON_CACHE", "XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(variable, "")
	}
	if Dir() != "" || !get(t, "a") {
		t.Errorf("without a home, the cache is %q", Dir())
	}
}

func TestBuildsAtOnceGetWholeEntries(t *testing.T) {
	path := onlyEntry(t, "a")
	var builds sync.WaitGroup
	for range 8 {
		builds.Go(func() {
			for range 20 {
				os.Remove(path)
				get(t, "a")
			}
		})
	}
	builds.Wait()
}

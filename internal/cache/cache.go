// Package cache keeps artefacts that are slow to make, such as the compiled solver, between builds.
//
// It never holds the result of a check. A damaged entry is made again, and a cache that cannot be
// written is done without, so the cache changes how long a build takes and nothing else.
package cache

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// Dir returns the cache's folder: $BOUTON_CACHE, or "bouton" in the user's cache. It is "" if
// there is neither.
func Dir() string {
	if dir := os.Getenv("BOUTON_CACHE"); dir != "" {
		return dir
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "bouton")
}

// Get returns what build makes. key must cover all that the result depends on; name only makes
// the entry recognisable.
func Get(name string, key []byte, build func() ([]byte, error)) ([]byte, error) {
	dir := Dir()
	if dir == "" {
		return build()
	}
	id := sha256.Sum256(key)
	path := filepath.Join(dir, fmt.Sprintf("%s-%x", name, id[:12]))
	if data, ok := read(path); ok {
		return data, nil
	}
	data, err := build()
	if err == nil {
		_ = write(path, data) // the next build makes it again
	}
	return data, err
}

// An entry is the checksum of its data, then the data.
func read(path string) ([]byte, bool) {
	entry, err := os.ReadFile(path)
	if err != nil || len(entry) < sha256.Size {
		return nil, false
	}
	data := entry[sha256.Size:]
	sum := sha256.Sum256(data)
	return data, bytes.Equal(sum[:], entry[:sha256.Size])
}

// write needs no lock or rename: a reader that meets half an entry sees a wrong checksum.
func write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	sum := sha256.Sum256(data)
	return os.WriteFile(path, slices.Concat(sum[:], data), 0o644)
}

package mathfont

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"
	"golang.org/x/image/font/sfnt"
)

// unpack reads a WOFF2 file by the offsets that its specification gives.
func unpack(t *testing.T, file []byte) map[string][]byte {
	t.Helper()
	number := func(at int) int { return int(binary.BigEndian.Uint32(file[at:])) }
	if string(file[:8]) != "wOF2OTTO" || number(8) != len(file) || len(file)%4 != 0 {
		t.Fatalf("a file of %d bytes begins %q", len(file), file[:12])
	}
	count := int(binary.BigEndian.Uint16(file[12:]))
	tags, sizes, rest := make([]string, count), make([]int, count), file[48:]
	for i := range count {
		if rest[0] != 63 || rest[5] == 0x80 {
			t.Fatalf("table %d has known-tag flags or a leading zero: % x", i, rest[:6])
		}
		tags[i], rest = string(rest[1:5]), rest[5:]
		for more := true; more; rest = rest[1:] {
			sizes[i], more = sizes[i]<<7|int(rest[0]&0x7F), rest[0] >= 0x80
		}
	}
	content, err := io.ReadAll(brotli.NewReader(bytes.NewReader(rest[:number(20)])))
	if err != nil {
		t.Fatal(err)
	}
	byTag := map[string][]byte{}
	for i, tag := range tags {
		byTag[tag], content = content[:sizes[i]], content[sizes[i]:]
	}
	if len(content) > 0 {
		t.Errorf("%d bytes belong to no table", len(content))
	}
	return byTag
}

func TestFilesHoldTheOriginalTables(t *testing.T) {
	t.Setenv("BOUTON_CACHE", t.TempDir())
	for name, original := range originals {
		file, err := File(name)
		if err != nil {
			t.Fatal(err)
		}
		if len(file) > len(original)*3/4 {
			t.Errorf("%s is %d bytes, from %d", name, len(file), len(original))
		}
		got := unpack(t, file)
		want, _ := tables(original)
		if len(got) != len(want) || len(got["MATH"]) == 0 {
			t.Errorf("%s has %d tables of %d, and %d bytes of MATH", name, len(got), len(want), len(got["MATH"]))
		}
		for _, table := range want {
			if !bytes.Equal(got[table.tag], table.data) {
				t.Errorf("%s: table %q changed", name, table.tag)
			}
		}
		if again, _ := File(name); !bytes.Equal(again, file) {
			t.Errorf("%s differs when it comes from the cache", name)
		}
	}
}

func TestUnknownFile(t *testing.T) {
	if _, err := File("site.css"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func TestDamagedFont(t *testing.T) {
	for _, size := range []int{0, 11, 40, 5000} {
		if _, err := pack(originals["math.woff2"][:size]); err == nil {
			t.Errorf("the first %d bytes were packed", size)
		}
	}
}

func TestLicenceNamesTheVersionsInUse(t *testing.T) {
	for name, original := range originals {
		font, err := sfnt.Parse(original)
		if err != nil {
			t.Fatal(err)
		}
		version, _ := font.Name(nil, sfnt.NameIDVersion)
		words := strings.FieldsFunc(version, func(r rune) bool { return r == ' ' || r == ';' })
		if len(words) < 2 || !slices.Contains(strings.Fields(Licence()), words[1]) {
			t.Errorf("%s is %q, which the licence does not name", name, version)
		}
	}
}

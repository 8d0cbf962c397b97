package site

import (
	"errors"
	"hash/maphash"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/bouton"
	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/limits"
	"example.com/bouton/internal/source"
)

// inputs reads a site's files for one build, and can tell whether one is still as an earlier build
// read it.
type inputs struct {
	tree    *source.Tree
	started time.Time
	listed  map[string]source.File // written only before the parallel phases
	before  map[string]knownFile

	mu    sync.Mutex
	known map[string]knownFile
}

// A digest stands for the outcome of reading a file: its content, or the error.
type digest uint64

var digestSeed = maphash.MakeSeed()

type knownFile struct {
	digest digest
	listed source.File // zero if its size and time cannot vouch for it
}

func newInputs(tree *source.Tree, before map[string]knownFile) *inputs {
	return &inputs{tree: tree, started: time.Now(), listed: map[string]source.File{}, before: before, known: map[string]knownFile{}}
}

func (in *inputs) walk(folder string) ([]source.File, diag.List) {
	files, faults := in.tree.Walk(folder)
	for _, file := range files {
		in.listed[file.Name] = file
	}
	return files, faults
}

func (in *inputs) isFolder(name string) bool {
	info, err := os.Stat(filepath.Join(in.tree.Dir(), name))
	return err == nil && info.IsDir()
}

var textEndings = []string{".star", ".bib", ".toml", ".html", ".css", ".ts", ".mts", ".tsx", ".js", ".mjs", ".jsx", ".json"}

// load reads a file, as text if it is asked for as text or its name says so.
func (in *inputs) load(name string, maxMB int, asText bool) (data []byte, faults diag.List, err error) {
	if asText || source.IsEssay(name) || slices.Contains(textEndings, strings.ToLower(path.Ext(name))) {
		return in.tree.Text(name, maxMB)
	}
	data, err = in.tree.Read(name)
	return data, nil, err
}

func (in *inputs) remember(name string, data []byte, faults diag.List, err error) digest {
	var h maphash.Hash
	h.SetSeed(digestSeed)
	h.Write(data)
	for _, fault := range faults {
		h.WriteString(fault.Place.String() + fault.Message)
	}
	if err != nil {
		h.WriteString(err.Error())
	}
	file := knownFile{digest: digest(h.Sum64())}

	// A file saved just before it was read could be saved again within the same tick of its clock.
	listed, tick := in.listed[name], 50*time.Millisecond
	if listed.ModTime.Nanosecond() == 0 {
		tick = 2 * time.Second
	}
	if err == nil && in.started.Sub(listed.ModTime) > tick {
		file.listed = listed
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	in.known[name] = file
	return file.digest
}

// unchanged reports whether every file that r read would read the same now.
func (in *inputs) unchanged(r *recorder) bool {
	for name, read := range r.reads {
		if in.digest(name, read) != read.digest {
			return false
		}
	}
	return true
}

func (in *inputs) digest(name string, as read) digest {
	in.mu.Lock()
	file, ok := in.known[name]
	if old, now := in.before[name], in.listed[name]; !ok && old.listed.Name != "" && old.listed.Size == now.Size && old.listed.ModTime.Equal(now.ModTime) {
		file, ok = old, true
		in.known[name] = old
	}
	in.mu.Unlock()
	if ok {
		return file.digest
	}
	data, faults, err := in.load(name, as.maxMB, as.asText)
	return in.remember(name, data, faults, err)
}

// quote gives the text that a diagnostic points into.
func (in *inputs) quote(name string) []byte {
	text, _, err := in.tree.Text(name, 64*limits.Default.EssayMB)
	if err != nil {
		text, _ = bouton.Theme.ReadFile(name)
	}
	return text
}

// A recorder reads files for one piece of work, and notes them as what that work depends on.
type recorder struct {
	in *inputs // nil once the work is done

	mu     sync.Mutex
	reads  map[string]read
	faults diag.List // in the encoding of the files that bytes gave
}

type read struct {
	digest digest
	maxMB  int
	asText bool
}

func (in *inputs) recorder() *recorder { return &recorder{in: in, reads: map[string]read{}} }

func (r *recorder) load(name string, maxMB int, asText bool) ([]byte, diag.List, error) {
	data, faults, err := r.in.load(name, maxMB, asText)
	digest := r.in.remember(name, data, faults, err)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.reads[name] = read{digest, maxMB, asText}
	return data, faults, err
}

// reader adapts the recorder for those that know nothing of diagnostics; they are kept in r.faults.
func (r *recorder) reader(maxMB int, asText bool) func(name string) ([]byte, error) {
	return func(name string) ([]byte, error) {
		data, faults, err := r.load(name, maxMB, asText)
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.faults = append(r.faults, faults...); err == nil && faults.Failed() {
			err = errors.New(name + " cannot be read as text")
		}
		return data, err
	}
}

// dependOn notes a file that was read for the work by someone else.
func (r *recorder) dependOn(name string, maxMB int) {
	as := read{maxMB: maxMB, asText: true}
	as.digest = r.in.digest(name, as)
	r.reads[name] = as
}

// done lets go of the build, which a kept recorder would otherwise keep alive.
func (r *recorder) done() *recorder {
	r.in = nil
	return r
}

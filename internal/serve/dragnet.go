package serve

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"example.com/bouton/internal/source"
)

var sourceFolders = []string{"content", "static", "templates"}

func isSourceFolder(name string) bool { return slices.Contains(sourceFolders, name) }

// A change is an event that matters to the site.
type change struct {
	ofShape    bool // it concerns a folder or a link
	unfinished bool // the file is gone or empty
}

// A dragnet catches the changes to a site for as long as its folders and links stay as they are.
// It watches folders and not files, because many editors save by renaming. Every path in it is
// absolute and leads through no link.
type dragnet struct {
	root    string
	notify  *fsnotify.Watcher // nil if the system gave none
	watched map[string]bool
	failure error // the first

	mu    sync.Mutex
	whole map[string]bool // the folders in which all matters that a build does not ignore
	steps map[string]bool // the other paths that matter, each true if it is a folder or a link
}

// cast watches the source folders and site.toml, and calls notice from another goroutine.
func cast(root string, notice func(change)) *dragnet {
	n := &dragnet{root: root, watched: map[string]bool{}, whole: map[string]bool{}, steps: map[string]bool{root: true}}
	if n.notify, n.failure = fsnotify.NewWatcher(); n.failure != nil {
		return n
	}
	go n.listen(notice)
	n.follow(root, "site.toml")
	for _, name := range sourceFolders {
		folder, _ := n.follow(root, name)
		n.descend(folder)
	}
	return n
}

func (n *dragnet) close() {
	if n.notify != nil {
		n.notify.Close()
	}
}

func (n *dragnet) listen(notice func(change)) {
	for {
		select {
		case event, open := <-n.notify.Events:
			if !open {
				return
			}
			if c, matters := n.judge(event.Name); matters {
				notice(c)
			}
		case _, open := <-n.notify.Errors:
			if !open {
				return
			}
			notice(change{ofShape: true}) // events were lost
		}
	}
}

func (n *dragnet) judge(path string) (c change, matters bool) {
	n.mu.Lock()
	wasShape, isStep := n.steps[path]
	wasShape = wasShape || n.whole[path]
	inWhole := n.whole[filepath.Dir(path)]
	n.mu.Unlock()
	if !isStep && (!inWhole || n.ignored(path)) {
		return change{}, false
	}
	info, err := os.Lstat(path)
	if err != nil {
		return change{ofShape: wasShape, unfinished: true}, true
	}
	isFile := info.Mode().IsRegular()
	return change{ofShape: wasShape || !isFile, unfinished: isFile && info.Size() == 0}, true
}

func (n *dragnet) ignored(path string) bool {
	name, _ := filepath.Rel(n.root, path)
	return source.Ignored(filepath.ToSlash(name))
}

func (n *dragnet) inside(path string) bool {
	name, err := filepath.Rel(n.root, path)
	return err == nil && filepath.IsLocal(name)
}

// descend watches a folder of sources, those in it, and what their links lead to.
func (n *dragnet) descend(folder string) {
	if !n.inside(folder) || n.whole[folder] || !isFolder(folder) {
		return
	}
	n.mu.Lock()
	n.whole[folder] = true
	n.mu.Unlock()
	n.watch(folder)
	entries, _ := os.ReadDir(folder) // the build reports what cannot be read
	for _, entry := range entries {
		if entry.Type().IsRegular() {
			continue
		}
		if !n.ignored(filepath.Join(folder, entry.Name())) {
			target, _ := n.follow(folder, entry.Name())
			n.descend(target)
		}
	}
}

// follow watches each step of the way from a folder to a name, through links, as far as the first
// that is missing. It returns where the way ends, or "", and when a step that is new to the net was
// last touched.
func (n *dragnet) follow(folder, name string) (end string, touched time.Time) {
	const mostLinks = 40
	way := strings.Split(filepath.ToSlash(name), "/")
	for links := 0; len(way) > 0 && links < mostLinks; {
		path := filepath.Join(folder, way[0])
		if n.inside(path) && n.addStep(path) {
			touched = lastTouched(touched, folder, path)
		}
		info, err := os.Lstat(path)
		if err != nil {
			return "", touched
		}
		if !info.Mode().IsRegular() {
			n.markShape(path)
		}
		if info.Mode()&fs.ModeSymlink == 0 {
			folder, way = path, way[1:]
			continue
		}
		target, _ := os.Readlink(path)
		volume := filepath.VolumeName(target)
		if filepath.IsAbs(target) {
			folder = volume + string(filepath.Separator)
		}
		way = append(strings.Split(filepath.ToSlash(target[len(volume):]), "/"), way[1:]...)
		links++
	}
	return folder, touched
}

// addStep makes a path matter, and reports whether it did not before.
func (n *dragnet) addStep(path string) bool {
	n.mu.Lock()
	_, known := n.steps[path]
	if !known {
		n.steps[path] = false
	}
	n.mu.Unlock()
	if !known {
		n.watch(filepath.Dir(path))
	}
	return !known
}

func (n *dragnet) markShape(path string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.steps[path] = true
}

func (n *dragnet) watch(folder string) {
	if n.notify == nil || n.watched[folder] {
		return
	}
	n.watched[folder] = true
	err := n.notify.Add(folder)
	if err != nil && n.failure == nil && isFolder(folder) && !errors.Is(err, fs.ErrPermission) { // the build reports the others
		n.failure = err
	}
}

// lastTouched returns the latest of a time and those at which the paths were modified.
func lastTouched(latest time.Time, paths ...string) time.Time {
	for _, path := range paths {
		if info, err := os.Lstat(path); err == nil && info.ModTime().After(latest) {
			latest = info.ModTime()
		}
	}
	return latest
}

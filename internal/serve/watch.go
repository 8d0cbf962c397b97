package serve

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/source"
)

// A watcher tells when a site may have changed. It does not say what did: the builder finds that
// out for itself, so a missed or a doubled event cannot make the preview wrong for long.
//
// It watches folders and not files, because many editors save by renaming.
type watcher struct {
	root    string
	notify  *fsnotify.Watcher
	changed chan struct{}

	mu      sync.Mutex
	folders map[string]bool // in which everything matters
	files   map[string]bool // that matter elsewhere
}

var sourceFolders = []string{"content", "static", "templates"}

func newWatcher(dir string) (*watcher, error) {
	root, err := filepath.Abs(dir)
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	if err != nil {
		return nil, &diag.Fault{Message: "there is no folder " + dir, Remedy: "give the site's folder with --source"}
	}
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, &diag.Fault{Message: "cannot watch for edits: " + err.Error(), Remedy: watchRemedy}
	}
	w := &watcher{root: root, notify: notify, changed: make(chan struct{}, 1), folders: map[string]bool{}, files: map[string]bool{}}
	for _, name := range append(sourceFolders, "site.toml") {
		w.watchFile(filepath.Join(root, name))
	}
	go w.listen()
	return w, nil
}

const watchRemedy = "close other programs that watch files, or raise the system's limit (on Linux, fs.inotify.max_user_watches and max_user_instances)"

func (w *watcher) close() { w.notify.Close() }

func (w *watcher) listen() {
	for {
		select {
		case event, open := <-w.notify.Events:
			if !open {
				return
			}
			if w.matters(event) {
				w.signal()
			}
		case <-w.notify.Errors: // events were lost
			w.signal()
		}
	}
}

func (w *watcher) matters(event fsnotify.Event) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	name, _ := filepath.Rel(w.root, event.Name)
	return w.files[event.Name] || w.folders[filepath.Dir(event.Name)] && !source.Ignored(filepath.ToSlash(name))
}

func (w *watcher) signal() {
	select {
	case w.changed <- struct{}{}:
	default:
	}
}

// untilNext returns a context that ends at the next change.
func (w *watcher) untilNext(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		select {
		case <-w.changed:
			cancel()
		case <-ctx.Done():
		}
	}()
	return ctx, cancel
}

// settle waits for the rest of a save, which is often several events.
func (w *watcher) settle(ctx context.Context) {
	for {
		select {
		case <-w.changed:
		case <-time.After(8 * time.Millisecond):
			return
		case <-ctx.Done():
			return
		}
	}
}

// watchFolders covers the source folders as they are now, and what their links lead to.
func (w *watcher) watchFolders() (faults diag.List) {
	seen := map[string]bool{}
	var visit func(path string)
	visit = func(path string) {
		path, err := filepath.EvalSymlinks(path)
		if within, _ := filepath.Rel(w.root, path); err != nil || !filepath.IsLocal(within) || seen[path] {
			return
		}
		seen[path] = true
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			w.watchFile(path)
			return
		}
		w.mu.Lock()
		w.folders[path] = true
		w.mu.Unlock()
		if err := w.notify.Add(path); err != nil && !errors.Is(err, fs.ErrNotExist) && faults == nil {
			faults.Warn(diag.Place{}, "edits in some folders will not be seen: "+err.Error(), watchRemedy)
		}
		entries, _ := os.ReadDir(path) // the build reports what cannot be read
		for _, entry := range entries {
			if !entry.Type().IsRegular() && entry.Name() != ".git" {
				visit(filepath.Join(path, entry.Name()))
			}
		}
	}
	for _, name := range sourceFolders {
		visit(filepath.Join(w.root, name))
	}
	return faults
}

// watchFiles covers the files that a build read, or looked for, outside the source folders.
func (w *watcher) watchFiles(names []string) {
	for _, name := range names {
		if path := filepath.Join(w.root, name); filepath.IsLocal(name) && w.watchFile(path) {
			w.signal() // it may have changed since it was read
		}
	}
}

// watchFile watches a path and the way to it, and reports whether that is new.
func (w *watcher) watchFile(path string) (isNew bool) {
	w.mu.Lock()
	covered := w.folders[filepath.Dir(path)]
	isNew = !covered && !w.files[path]
	for p := path; !covered && p != w.root; p = filepath.Dir(p) {
		w.files[p] = true
	}
	w.mu.Unlock()
	for p := path; !covered && p != w.root; p = filepath.Dir(p) {
		_ = w.notify.Add(filepath.Dir(p)) // a folder that is missing is seen when it is made
	}
	return isNew
}

package e2e

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

func expectFolder(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	got := readFolder(t, dir)
	for name, text := range got {
		if wanted, ok := want[name]; !ok || text != wanted {
			t.Errorf("%s is new or has changed", name)
		}
	}
	for name := range want {
		if _, ok := got[name]; !ok {
			t.Errorf("%s is missing", name)
		}
	}
}

func expectInFile(t *testing.T, folder map[string]string, name string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(folder[name], part) {
			t.Errorf("%s lacks %s:\n%s", name, part, folder[name])
		}
	}
}

// buildStrictly builds the site in dir, which must draw no warning, and returns its output.
func buildStrictly(t *testing.T, dir string) map[string]string {
	t.Helper()
	if r := run(t, dir, "build", "--strict"); r.status != 0 {
		t.Fatalf("status %d:\n%s", r.status, r.stderr)
	}
	return readFolder(t, filepath.Join(dir, "public"))
}

// expectRefusal wants a build to fail with some words and a remedy, and to change no file in or beside the site.
func expectRefusal(t *testing.T, dir string, words []string, flags ...string) (stderr string) {
	t.Helper()
	before := readFolder(t, filepath.Dir(dir))
	r := run(t, dir, append([]string{"build"}, flags...)...)
	for _, want := range append(words, "remedy: ") {
		if r.status != 1 || !strings.Contains(r.stderr, want) {
			t.Errorf("status %d, want 1 and %q:\n%s", r.status, want, r.stderr)
		}
	}
	expectFolder(t, filepath.Dir(dir), before)
	return r.stderr
}

func TestDestinationEqualsAFreshBuild(t *testing.T) {
	destination := filepath.Join(writeSite(t, map[string]string{"out/CNAME": "example.org", "out/.git/HEAD": "mine"}), "out")
	own := readFolder(t, destination)
	for _, files := range []map[string]string{
		{"content/deep/nim.md": "---\ntags: a\naliases: /old/\n---\n", "content/hex/index.md": "", "content/hex/a.txt": "a", "static/go": "a file"},
		{"content/renamed.md": "", "content/hex/index.md": "---\ndraft: true\n---\n", "content/hex/a.txt": "a", "content/go.md": "A folder."},
		{"content/index.md": "", "static/go": "a file again"},
	} {
		dir := writeSite(t, files)
		want := buildStrictly(t, dir)
		if r := run(t, dir, "build", "-d", destination); r.status != 0 {
			t.Fatal(r.stderr)
		}
		maps.Copy(want, own)
		expectFolder(t, destination, want)

		own["thesis.tex"] = "put here after the first build"
		if err := os.WriteFile(filepath.Join(destination, "thesis.tex"), []byte(own["thesis.tex"]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestDestinationKeepsUnchangedFiles(t *testing.T) {
	dir := writeSite(t, map[string]string{"content/a.md": "Text.", "static/a.txt": "a"})
	out, past := buildStrictly(t, dir), time.Unix(1e9, 0)
	for name := range out {
		os.Chtimes(filepath.Join(dir, "public", name), past, past)
	}
	buildStrictly(t, dir)
	for name := range out {
		if info, err := os.Stat(filepath.Join(dir, "public", name)); err != nil || !info.ModTime().Equal(past) {
			t.Errorf("%s was touched (%v)", name, err)
		}
	}
}

func TestDestinationIsRefused(t *testing.T) {
	dir := siteWithLinks(t, map[string]string{"content/a.md": "Text.", "link": "-> .", "work/thesis.tex": "mine"})
	for destination, want := range map[string]string{
		".": "holds the site's sources", "..": "holds the site's sources", "link": "holds the site's sources", dir: "holds the site's sources",
		"content": "holds the site's content", "link/content/out": "is inside the site's content", "static": "holds the site's static",
		"work": "holds thesis.tex", "work/thesis.tex": "is a file",
	} {
		expectRefusal(t, dir, []string{want}, "-d", destination)
	}
}

func TestDestinationOutlivesAFalseClaim(t *testing.T) {
	destination := buildSite(t, map[string]string{"content/a.md": "Text."})
	before := readFolder(t, destination)
	expectRefusal(t, writeSite(t, map[string]string{"content/b.md": `[So]{check="1 == 2"}`}), []string{"content/b.md:1:"}, "-d", destination)
	expectFolder(t, destination, before)
}

// rivalSites returns the folders and outputs of two sites. Half of each one's pages are the other's too.
func rivalSites(t *testing.T) (dirs [2]string, outputs [2]map[string]string) {
	for i := range dirs {
		files := map[string]string{"static/large.bin": strings.Repeat(fmt.Sprint(i), 1<<20)}
		for page := range 60 {
			files[fmt.Sprintf("content/%d.md", page+30*i)] = fmt.Sprint("Of site ", i)
		}
		dirs[i] = writeSite(t, files)
		outputs[i] = buildStrictly(t, dirs[i])
	}
	return dirs, outputs
}

// internal/publish kills a writer at each of its steps. This catches the real command at a few.
func TestDestinationOutlivesAKill(t *testing.T) {
	dirs, outputs := rivalSites(t)
	destination := filepath.Join(dirs[0], "public")
	for _, sign := range []string{".bouton-staging", "60", "60/index.html"} {
		build := exec.Command(command(t), "build", "-s", dirs[1], "-d", destination)
		if err := build.Start(); err != nil {
			t.Fatal(err)
		}
		ended := make(chan error, 1)
		go func() { ended <- build.Wait() }()
		for ; len(ended) == 0; time.Sleep(50 * time.Microsecond) {
			if _, err := os.Stat(filepath.Join(destination, sign)); err == nil {
				build.Process.Kill()
			}
		}
		for name, text := range readFolder(t, destination) {
			isWhole := func(output map[string]string) bool { whole, ok := output[name]; return ok && text == whole }
			if !strings.HasPrefix(name, ".") && !slices.ContainsFunc(outputs[:], isWhole) {
				t.Errorf("killed at %s: %s is of neither site", sign, name)
			}
		}
		buildStrictly(t, dirs[0])
		expectFolder(t, destination, outputs[0])
	}
}

// A limit on the size of files fails a write half-way, as a full disk does, and needs no privilege.
func TestDestinationOutlivesAFullDisk(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	dirs, outputs := rivalSites(t)
	destination := filepath.Join(dirs[0], "public")
	build := exec.Command("sh", "-c", `ulimit -f 500 && exec "$@"`, "sh", command(t), "build", "-s", dirs[1], "-d", destination)
	output, _ := build.CombinedOutput()
	if build.ProcessState.ExitCode() != 1 || !strings.Contains(string(output), "cannot write "+filepath.Join(destination, "large.bin")) {
		t.Errorf("%v:\n%s", build.ProcessState, output)
	}
	expectFolder(t, destination, outputs[0])
}

func TestDestinationOfBuildsAtOnce(t *testing.T) {
	dirs, outputs := rivalSites(t)
	destination := filepath.Join(t.TempDir(), "out")
	var builds sync.WaitGroup
	for _, dir := range slices.Repeat(dirs[:], 2) {
		build := exec.Command(command(t), "build", "-s", dir, "-d", destination)
		builds.Go(func() {
			if output, err := build.CombinedOutput(); err != nil {
				t.Errorf("%v:\n%s", err, output)
			}
		})
	}
	builds.Wait()
	if !maps.Equal(readFolder(t, destination), outputs[0]) {
		expectFolder(t, destination, outputs[1])
	}
}

func TestDestinationIsTheSameWithADamagedCache(t *testing.T) {
	cache, dir := t.TempDir(), writeSite(t, map[string]string{"content/a.md": "$x$ needs the font."})
	t.Setenv("BOUTON_CACHE", cache)
	want := buildStrictly(t, dir)
	entries, _ := filepath.Glob(filepath.Join(cache, "math*"))
	if len(entries) != 1 || os.Truncate(entries[0], 1000) != nil {
		t.Fatalf("cannot damage %q", entries)
	}
	for _, folder := range []string{cache, filepath.Join(entries[0], "under a file")} {
		t.Setenv("BOUTON_CACHE", folder)
		buildStrictly(t, dir)
		expectFolder(t, filepath.Join(dir, "public"), want)
	}
}

package script

import (
	"path"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
	"golang.org/x/text/unicode/norm"

	"example.com/bouton/internal/diag"
)

// contentDir is the folder that a leading slash stands for.
const contentDir = "content"

// A module is a loaded file. It runs once for each essay, and its values are never frozen.
type module struct {
	file    *syntax.File      // nil if it has a syntax error
	names   map[string]point  // its globals
	program *starlark.Program // nil if the file has a mistake
	globals starlark.StringDict
}

// prepareLoads parses the files that file loads, and those that they load, and returns the new
// ones. chain lists the files that are being loaded.
func (e *essay) prepareLoads(file *syntax.File, name string, chain []string) []*module {
	var loaded []*module
	for _, statement := range file.Stmts {
		load, ok := statement.(*syntax.LoadStmt)
		if !ok {
			continue
		}
		at, written := e.source.place(pointOf(load.Module.TokenPos)), load.ModuleName()
		target, err := locateModule(name, written, chain)
		if err == nil && e.modules[target] == nil {
			var more []*module
			more, err = e.prepareModule(target, chain)
			loaded = append(loaded, more...)
		}
		if f, ok := err.(*failure); ok {
			e.report(at, "cannot load "+brief(starlark.String(written))+": "+f.message, f.remedy)
			target = ""
		}
		e.loads[pointOf(load.Load)] = target
		e.checkExports(load, target)
	}
	return loaded
}

func locateModule(from, name string, chain []string) (string, error) {
	target, err := resolvePath(from, name)
	switch {
	case err != nil:
		return "", err
	case !strings.EqualFold(path.Ext(target), ".star"):
		return "", failf(`write the whole name, as in load("games.star", "chomp")`, "only a file that ends in .star can be loaded")
	case slices.Contains(chain, target):
		cycle := append(slices.Clone(chain[slices.Index(chain, target):]), target)
		return "", failf("move what they share into a file of its own", "these files load each other in a cycle: %s", strings.Join(cycle, " → "))
	}
	return target, nil
}

func (e *essay) prepareModule(name string, chain []string) ([]*module, error) {
	text, err := e.files(name)
	if err != nil {
		return nil, failf(`a file is found beside the one that loads it, or in content/ if its name starts with "/"`, "%v", err)
	}
	code := string(text)
	m := &module{file: e.parseFile(code, e.source.add(code, []diag.Place{{File: name, Line: 1, Column: 1}}))}
	e.modules[name] = m
	if m.file == nil {
		return nil, nil
	}
	m.names, _ = globalsOf(m.file.Stmts)
	return append(e.prepareLoads(m.file, name, append(chain, name)), m), nil
}

// checkExports reports the names that a load statement asks for in vain.
func (e *essay) checkExports(load *syntax.LoadStmt, target string) {
	m := e.modules[target]
	if m == nil || m.file == nil {
		return
	}
	for _, id := range load.From {
		if _, ok := m.names[id.Name]; ok {
			continue
		}
		var public []string
		for name := range m.names {
			if name[0] != '_' {
				public = append(public, name)
			}
		}
		slices.Sort(public)
		remedy := "it defines " + shorten(strings.Join(public, ", "), 200)
		if near := diag.Nearest(id.Name, slices.Values(public)); near != "" {
			remedy = "did you mean " + near + "?"
		} else if len(public) == 0 {
			remedy = "define it there"
		}
		e.report(e.source.place(pointOf(id.NamePos)), target+" does not define "+clean(id.Name), remedy)
		e.loads[pointOf(load.Load)] = ""
	}
}

// load carries out the load statement that is running.
func (e *essay) load(thread *starlark.Thread, _ string) (starlark.StringDict, error) {
	m := e.modules[e.loads[pointOf(thread.CallFrame(0).Pos)]]
	if m == nil || m.program == nil {
		return nil, errReported
	}
	if m.globals == nil {
		globals, err := m.program.Init(thread, builtins)
		if err != nil {
			return nil, err
		}
		m.globals = globals
	}
	return m.globals, nil
}

// locate resolves the name of a file, as load does, for the code that is calling a builtin.
// The result is a path from the site's root, to be read with e.files.
func (e *essay) locate(name string) (string, error) {
	return resolvePath(e.source.line(e.caller()).place.File, name)
}

// caller is where the innermost Starlark function stands.
func (e *essay) caller() point {
	for depth := range e.thread.CallStackDepth() {
		if at := pointOf(e.thread.CallFrame(depth).Pos); e.source.has(at) {
			return at
		}
	}
	return point{1, 1}
}

func resolvePath(from, name string) (string, error) {
	if strings.ContainsAny(name, "\\\x00") {
		return "", failf(`separate folders with "/"`, "a file's name cannot hold a backslash or a NUL")
	}
	dir := path.Dir(from)
	if strings.HasPrefix(name, "/") || dir == "." { // "bouton eval" has no folder of its own
		dir = contentDir
	}
	target := path.Join(dir, norm.NFC.String(name))
	if target == ".." || strings.HasPrefix(target, "../") {
		return "", failf("move the file into content/", "it is outside the site")
	}
	return target, nil
}

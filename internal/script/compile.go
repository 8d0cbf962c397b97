package script

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/bouton/internal/diag"
)

var dialect = &syntax.FileOptions{
	Set: true, While: true, TopLevelControl: true, GlobalReassign: true, LoadBindsGlobally: true, Recursion: true,
}

func init() {
	// The default of 10 would keep a game's state from being a linked list or a tree.
	starlark.CompareLimit = 100_000
}

// compile makes one program of the snippets, and reports every mistake that shows without running.
// If there is one, the program stops short of it: the claims before it are still worth checking.
func (e *essay) compile() *starlark.Program {
	e.modules, e.loads, e.sites = map[string]*module{}, map[point]string{}, map[point]*site{}
	e.functions, e.reassigned = map[point]syntax.Node{}, map[string]bool{}
	starts := make([]int, len(e.job.Snippets))
	for i, s := range e.job.Snippets {
		if len(s.Lines) == 0 {
			s.Lines = []diag.Place{{File: e.job.File}}
		}
		starts[i] = e.source.add(s.Code, s.Lines)
	}

	file, sound := e.join(starts)
	loaded := e.prepareLoads(file, e.job.File, nil)
	mixed := mayMixNumbers(file) || slices.ContainsFunc(loaded, func(m *module) bool { return mayMixNumbers(m.file) })
	e.findSilentHabits(file)
	for _, m := range loaded {
		e.findSilentHabits(m.file)
		m.program, _ = e.resolve(m.file, mixed)
	}
	if sound == len(starts) {
		program, firstMistake := e.resolve(file, mixed)
		if program != nil {
			return program
		}
		sound, _ = slices.BinarySearch(starts, e.source.line(firstMistake).unit)
	}

	// Resolving has changed the tree, so parse again. A name that is missing now may belong to a
	// later snippet, which makes it a mistake only if it is reached.
	file, _ = e.join(starts[:sound])
	e.rewrite(file, mixed)
	program, _ := starlark.FileProgram(file, func(name string) bool { return builtins.Has(name) || !starlark.Universe.Has(name) })
	return program
}

// join parses the snippets that start on those lines, and counts those before the first syntax error.
func (e *essay) join(starts []int) (file *syntax.File, sound int) {
	file, sound = &syntax.File{Options: dialect, Path: e.job.File}, len(starts)
	for i, first := range starts {
		statements, ok := e.parseSnippet(e.job.Snippets[i], first)
		if !ok {
			sound = min(sound, i)
		}
		number := &syntax.Literal{Token: syntax.INT, Raw: strconv.Itoa(i), Value: int64(i)}
		for _, statement := range statements {
			file.Stmts = append(file.Stmts, &syntax.ExprStmt{X: hidden("$begin", pointOf(syntax.Start(statement)), number)}, statement)
		}
	}
	return file, sound
}

// parseSnippet returns a snippet's statements, the last of which hands its value to the essay.
func (e *essay) parseSnippet(s Snippet, first int) ([]syntax.Stmt, bool) {
	if s.Kind == Cell || s.Kind == Eval {
		file := e.parseFile(s.Code, first)
		if file == nil {
			return nil, false
		}
		if n := len(file.Stmts); n > 0 {
			if last, ok := file.Stmts[n-1].(*syntax.ExprStmt); ok && calledName(last.X) != "print" {
				last.X = hidden("$show", spanOf(last.X).from, last.X)
			}
		}
		return file.Stmts, true
	}

	x := e.parseExpression(s.Code, first)
	if x == nil {
		return nil, false
	}
	receiver, at := "$show", spanOf(x).from
	if s.Kind == Check {
		receiver = "$check"
		e.sites[at] = &site{name: "check", whole: spanOf(x), args: map[string]span{"condition": spanOf(x)}}
		e.sites[at].watch(x, at)
	}
	return []syntax.Stmt{&syntax.ExprStmt{X: hidden(receiver, at, x)}}, true
}

func (e *essay) parseFile(code string, first int) *syntax.File {
	file, err := dialect.Parse("", portion(code, first, 1), 0)
	if err != nil {
		e.syntaxError(err, code, first, false)
		return nil
	}
	return file
}

func (e *essay) parseExpression(code string, first int) syntax.Expr {
	if strings.TrimSpace(mask(code)) == "" {
		e.report(e.source.place(point{first, 1}), "an expression is missing here", "write one, or remove the marker")
		return nil
	}
	trimmed := strings.TrimLeft(code, " \t")
	x, err := dialect.ParseExpr("", portion(trimmed, first, 1+len(code)-len(trimmed)), 0)
	if err == nil {
		return x
	}
	// Prose is wrapped anywhere, so read the lines as if they stood in parentheses.
	if strings.Contains(code, "\n") {
		x, wrappedErr := dialect.ParseExpr("", portion("("+code+"\n)", first, 0), 0)
		if wrapped, ok := x.(*syntax.ParenExpr); ok {
			return wrapped.X
		}
		if wrappedErr != nil && !isStatement(code) {
			err = wrappedErr
		}
	}
	e.syntaxError(err, code, first, true)
	return nil
}

func portion(code string, line, column int) syntax.FilePortion {
	// The scanner would take a lone carriage return for the end of a line, and lose count.
	code = strings.ReplaceAll(code, "\r", " ")
	return syntax.FilePortion{Content: []byte(code), FirstLine: int32(line), FirstCol: int32(column)}
}

// hidden builds a call of a function that authors cannot name. Its errors are placed at at.
func hidden(name string, at point, args ...syntax.Expr) *syntax.CallExpr {
	p := at.position()
	return &syntax.CallExpr{Fn: &syntax.Ident{NamePos: p, Name: name}, Lparen: p, Args: args, Rparen: p}
}

// calledName is the name of the function that x calls, if x is such a call.
func calledName(x syntax.Node) string {
	if c, ok := x.(*syntax.CallExpr); ok {
		if id, ok := c.Fn.(*syntax.Ident); ok {
			return id.Name
		}
	}
	return ""
}

// resolve compiles a file. If that fails, it reports why and returns where the first mistake is.
func (e *essay) resolve(file *syntax.File, mixed bool) (*starlark.Program, point) {
	e.rewrite(file, mixed)
	program, err := starlark.FileProgram(file, builtins.Has)
	mistakes, _ := errors.AsType[resolve.ErrorList](err)
	if len(mistakes) == 0 {
		return program, point{}
	}
	globals, _ := globalsOf(file.Stmts)
	first, advice := pointOf(mistakes[0].Pos), map[string][2]string{}
	for _, mistake := range mistakes {
		at := pointOf(mistake.Pos)
		if at.line < first.line {
			first = at
		}
		if _, ok := advice[mistake.Msg]; !ok {
			message, remedy := explainName(mistake.Msg, globals)
			advice[mistake.Msg] = [2]string{message, remedy}
		}
		e.report(e.source.place(at), advice[mistake.Msg][0], advice[mistake.Msg][1])
	}
	return nil, first
}

// explainName rewords an error of the resolver.
func explainName(message string, globals map[string]point) (string, string) {
	name, undefined := strings.CutPrefix(message, "undefined: ")
	if !undefined {
		return message, remedyFor(message)
	}
	name, hint, _ := strings.Cut(name, " (did you mean ")
	if remedy, ok := pythonNames[name]; ok {
		return "undefined: " + name, remedy
	}
	known := slices.Concat(publicNames(), starlark.Universe.Keys(), slices.Collect(maps.Keys(globals)))
	if hint != "" {
		known = append(known, strings.TrimSuffix(hint, "?)")) // only the resolver knows the locals
	}
	if near := diag.Nearest(name, slices.Values(known)); near != "" && utf8.RuneCountInString(name) > 1 {
		return "undefined: " + name, "did you mean " + near + "?"
	}
	return "undefined: " + name, "define it in a cell above, or load it from a file"
}

func usedTooEarly(name string) (message, remedy string) {
	return name + " is used before it is defined", "an essay's code runs from top to bottom: move the cell that defines " + name + " above its first use"
}

// publicNames lists the builtins that an author can name.
func publicNames() []string {
	return slices.DeleteFunc(builtins.Keys(), func(name string) bool { return name[0] == '$' })
}

func init() {
	define("$begin(snippet)", func(e *essay, c call) (starlark.Value, error) {
		e.snippet, _ = starlark.AsInt32(c.args[0])
		e.running = e.source.place(e.caller())
		e.statements++
		e.tell()
		return starlark.None, nil
	})
}

package e2e

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestCommand runs the scripts in testdata/command, where "status N ARGS" runs bouton and requires
// that exit status.
func TestCommand(t *testing.T) {
	program := command(t)
	caches, _ := os.UserCacheDir()
	testscript.Run(t, testscript.Params{
		Dir: "testdata/command",
		Setup: func(env *testscript.Env) error {
			// A script has no home, and would compile the solver from nothing.
			env.Setenv("XDG_CACHE_HOME", caches)
			env.Setenv("GOCACHE", goSetting(t, "GOCACHE"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				status := 0
				err := ts.Exec(program, args[1:]...)
				if exit, ok := errors.AsType[*exec.ExitError](err); ok {
					status, err = exit.ExitCode(), nil
				}
				ts.Check(err)
				if strconv.Itoa(status) != args[0] || strings.Contains(ts.ReadFile("stderr"), "goroutine ") {
					ts.Fatalf("the status is %d; want %s, and no stack trace", status, args[0])
				}
			},
		},
	})
}

func goSetting(t testing.TB, name string) string {
	t.Helper()
	value, err := exec.Command("go", "env", name).Output()
	if err != nil {
		t.Error(err)
	}
	return strings.TrimSpace(string(value))
}

// The pointers tell a field that is missing or null from one that is zero.
type (
	commandReport struct {
		OK          *bool
		Diagnostics *[]reportedDiagnostic
		Audits      *[]reportedAudit
	}
	reportedDiagnostic struct {
		Severity, File, Message *string
		Line, Column            *int
	}
	reportedAudit struct {
		Name, File                 *string
		Line, Cases, Disagreements *int
	}
)

// flatten lists a report's fields, but for the messages and the columns, which only have to be there.
func (r commandReport) flatten() (fields []any) {
	fields = append(fields, *r.OK)
	for _, d := range *r.Diagnostics {
		fields = append(fields, *d.Severity, *d.File, *d.Line, *d.Message != "" && (*d.Column > 0) == (*d.Line > 0))
	}
	for _, a := range *r.Audits {
		fields = append(fields, *a.Name, *a.File, *a.Line, *a.Cases, *a.Disagreements)
	}
	return fields
}

func TestCommandPrintsOneJSONObject(t *testing.T) {
	const essay = "content/a.md"
	cell := func(code string) map[string]string { return map[string]string{essay: "```{star}\n" + code + "\n```\n"} }
	warned := map[string]string{essay: "---\ntitel: A\n---\n"}
	builtIn := func(before []any, after ...any) []any {
		return append(append(before, "poker-nim", "", 0, 1125, 0), after...)
	}
	for _, c := range []struct {
		name   string
		files  map[string]string
		args   string
		status int
		want   []any
	}{
		{"no claims", map[string]string{essay: "A."}, "", 0, builtIn([]any{true})},
		{"quiet", map[string]string{essay: "A."}, "check --quiet", 0, builtIn([]any{true})},
		{
			"claims that hold", cell("print('noise')\ngood = audit(range(4), lambda n: n < 4)\nrefute(range(5), lambda n: n < 3)\ncheck(True)"), "build", 0,
			builtIn([]any{true}, "good", essay, 3, 4, 0, "refute", essay, 4, 5, 2),
		},
		{"a false claim", cell("audit(range(4), lambda n: n < 1)"), "check", 1, builtIn([]any{false, "error", essay, 2, true}, "audit", essay, 2, 4, 3)},
		{"a cell that fails", cell("fail('no')"), "", 1, builtIn([]any{false, "error", essay, 2, true})},
		{"a warning", warned, "", 0, builtIn([]any{true, "warning", essay, 2, true})},
		{"a strict warning", warned, "--strict", 1, builtIn([]any{false, "warning", essay, 2, true})},
		{"no site", nil, "-s missing", 1, builtIn([]any{false, "error", "", 0, true})},
		{"a refused destination", map[string]string{essay: "A."}, "-d content", 1, builtIn([]any{false, "error", "", 0, true})},
		{"a wrong call", nil, "check -b nowhere", 2, []any{false, "error", "", 0, true}},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := run(t, writeSite(t, c.files), append(strings.Fields(c.args), "--json")...)
			var report commandReport
			if err := json.Unmarshal([]byte(r.stdout), &report); err != nil {
				t.Fatalf("%v in %s", err, r.stdout)
			}
			if got := report.flatten(); r.status != c.status || !reflect.DeepEqual(got, c.want) {
				t.Errorf("status %d and %v, want %d and %v\n%s", r.status, got, c.status, c.want, r.stderr)
			}
			for _, d := range *report.Diagnostics {
				if first, _, _ := strings.Cut(*d.Message, "\n"); !strings.Contains(r.stderr, first) {
					t.Errorf("standard error lacks %q", first)
				}
			}
		})
	}
}

func TestCommandKeepsRunnerCommandsOutOfJSON(t *testing.T) {
	const order = "##[error]planted"
	r := run(t, writeSite(t, map[string]string{"content/a.md": "`{star} fail('" + order + "')`"}), "check", "--json")
	var report commandReport
	if err := json.Unmarshal([]byte(r.stdout), &report); err != nil {
		t.Fatal(err)
	}
	if strings.Contains(r.stdout, order) || !strings.Contains(*(*report.Diagnostics)[0].Message, order) {
		t.Errorf("want %s escaped, and the same once decoded, in %s", order, r.stdout)
	}
}

func TestCommandWithNobodyReading(t *testing.T) {
	dir := writeSite(t, map[string]string{"content/a.md": "A."})
	// A summary that is lost is no failure, but an answer is.
	for args, want := range map[string]int{"build": 0, "check --json": 1, "eval 1": 1, "audit": 1, "version": 1} {
		reader, writer, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		reader.Close()
		var stderr strings.Builder
		cmd := exec.Command(command(t), strings.Fields(args)...)
		cmd.Dir, cmd.Stdout, cmd.Stderr = dir, writer, &stderr
		err = cmd.Run()
		writer.Close()
		if cmd.ProcessState.ExitCode() != want || strings.Contains(stderr.String(), "error: cannot print") != (want == 1) {
			t.Errorf("bouton %s: %v, want status %d\n%s", args, err, want, &stderr)
		}
	}
	if _, err := os.Stat(filepath.Join(dir, "public", "a", "index.html")); err != nil {
		t.Error(err)
	}
}

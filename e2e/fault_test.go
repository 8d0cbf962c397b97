package e2e

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A searchFault is a change to the solver's source that the built-in audit has to catch.
type searchFault struct {
	name, file string
	after      string // the code that the fault is planted after
	code       string
	want       string
}

var searchFaults = []searchFault{
	{
		"the plain search has no additions", "plain.go",
		"m plainMove) (plainMove, bool) {", "p.mine = 0",
		"the plain search sees 6750 takes and 0 additions, but the rules give 6750 and 3375",
	}, {
		"the plain search ignores the reserves", "plain.go",
		"func (s *PlainSearch) Wins(heaps []int, mine, theirs int) bool {", "mine, theirs = 0, 0",
		`the changed rule "take only from a smallest heap" was caught at 432 positions`,
	}, {
		"the plain search flips one verdict", "plain.go",
		"func PokerNimWins(heaps []int, mine, theirs int) bool {",
		"if slices.Equal(heaps, []int{1, 2, 3}) && mine == 2 && theirs == 1 { return true }",
		"the plain search says that the player to move wins poker_nim([1, 2, 3], 2, 1), but its nim-sum is 0",
	}, {
		"the general solver has no additions", "heaprule.go",
		"countMoves(heaps []int, mine int) int {", "mine = 0",
		"the general solver sees 6750 takes and 0 additions, but the rules give 6750 and 3375",
	}, {
		"the general solver does not search its additions", "heaprule.go",
		"heaps, mine, _ := m.read(w)", "mine = 0",
		"the general solver decides poker_nim([0, 0, 0], 2, 0) without visiting the positions that its additions lead to",
	}, {
		"the general solver flips one verdict", "outcome.go",
		"func (s *Solver) outcome(p Position) Outcome {", `if p.String() == "poker_nim([1, 2, 4], 0, 2)" { return Loss }`,
		"the general solver says that the player to move loses poker_nim([1, 2, 4], 0, 2), but its nim-sum is 7",
	},
}

// compileWithFaults builds the command with every fault in it, each switched on by its name in
// $PLANTED_FAULT, so that one compilation serves them all.
func compileWithFaults(t *testing.T) string {
	t.Helper()
	solver, err := filepath.Abs("../solver")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{"planted.go": "package solver\nimport \"os\"\nvar planted = os.Getenv(\"PLANTED_FAULT\")\n"}
	for _, f := range searchFaults {
		if files[f.file] == "" {
			source, err := os.ReadFile(filepath.Join(solver, f.file))
			if err != nil {
				t.Fatal(err)
			}
			files[f.file] = string(source)
		}
		if strings.Count(files[f.file], f.after) != 1 {
			t.Fatalf("%s no longer has the one line %q to plant a fault after", f.file, f.after)
		}
		files[f.file] = strings.Replace(files[f.file], f.after, f.after+"\nif planted == `"+f.name+"` { "+f.code+" }", 1)
	}
	dir, replace := writeSite(t, files), map[string]string{}
	for name := range files {
		replace[filepath.Join(solver, name)] = filepath.Join(dir, name)
	}
	text, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		t.Fatal(err)
	}
	overlay, path := filepath.Join(dir, "overlay.json"), filepath.Join(dir, "bouton.exe")
	if err := os.WriteFile(overlay, text, 0o644); err != nil {
		t.Fatal(err)
	}
	if output, err := exec.Command("go", "build", "-ldflags=-s -w", "-overlay", overlay, "-o", path, "../cmd/build").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, output)
	}
	return path
}

func TestAFaultInTheSearchFailsTheBuild(t *testing.T) {
	faulty := compileWithFaults(t)
	site := writeSite(t, map[string]string{"content/one.md": "An essay that claims nothing.\n"})
	runWith := func(fault, verb string) result {
		var stderr strings.Builder
		cmd := exec.CommandContext(t.Context(), faulty, verb)
		cmd.Dir, cmd.Stderr, cmd.Env = site, &stderr, append(os.Environ(), "GITHUB_ACTIONS=", "PLANTED_FAULT="+fault)
		if err := cmd.Run(); cmd.ProcessState == nil {
			t.Fatal(err)
		}
		return result{status: cmd.ProcessState.ExitCode(), stderr: stderr.String()}
	}
	for _, f := range searchFaults {
		for _, verb := range []string{"build", "check", "audit"} {
			if r := runWith(f.name, verb); r.status != 1 || !strings.Contains(r.stderr, f.want) {
				t.Errorf("when %s, %s ends with status %d:\n%s\nwant 1 and: %s", f.name, verb, r.status, r.stderr, f.want)
			}
		}
		if _, err := os.Stat(filepath.Join(site, "public")); !errors.Is(err, fs.ErrNotExist) {
			t.Fatalf("when %s, the build makes its destination: %v", f.name, err)
		}
	}
	if r := runWith("", "build"); r.status != 0 {
		t.Errorf("with no fault, the build ends with status %d:\n%s", r.status, r.stderr)
	}
}

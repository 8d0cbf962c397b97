package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"example.com/bouton/internal/board"
	"example.com/bouton/solver"
)

// hostSolver runs the module of a built site, and returns the way to put a question to it.
func hostSolver(t *testing.T, public string) func(question string) string {
	modules, _ := filepath.Glob(filepath.Join(public, "*", "*.wasm"))
	if len(modules) != 1 {
		t.Fatalf("the site's modules are %q", modules)
	}
	binary, err := os.ReadFile(modules[0])
	if err != nil {
		t.Fatal(err)
	}
	ctx := t.Context()
	runtime := wazero.NewRuntime(ctx)
	t.Cleanup(func() { _ = runtime.Close(ctx) })
	wasi_snapshot_preview1.MustInstantiate(ctx, runtime)
	module, err := runtime.InstantiateWithConfig(ctx, binary, wazero.NewModuleConfig().WithStartFunctions("_initialize").WithSysNanotime())
	if err != nil {
		t.Fatal(err)
	}
	call := func(name string, arguments ...uint64) uint32 {
		results, err := module.ExportedFunction(name).Call(ctx, arguments...)
		if err != nil {
			t.Fatal(err)
		}
		return uint32(results[0])
	}
	return func(question string) string {
		module.Memory().WriteString(call("reserve", uint64(len(question))), question)
		call("ask", 0)
		answer, _ := module.Memory().Read(call("answerAddress"), call("answerLength"))
		return string(answer)
	}
}

func TestWebAssemblyAnswersAsTheNativeSolverDoes(t *testing.T) {
	ask := hostSolver(t, buildSite(t, map[string]string{"content/a.md": "```{star}\nplay(nim([1]))\n```\n"}))
	won := 0
	for n := range 5 * 5 * 5 * 3 * 3 {
		heaps, mine, theirs := []int{n / 225, n / 45 % 5, n / 9 % 5}, n/3%3, n%3
		position := fmt.Sprintf("poker_nim([%d, %d, %d], %d, %d)", heaps[0], heaps[1], heaps[2], mine, theirs)
		native, err := board.Open(t.Context(), position, false)
		if err != nil {
			t.Fatal(err)
		}
		ask("open reader\n" + position)
		for _, event := range []string{"hint", "move 0", "reply"} {
			if err := native.Handle(t.Context(), event); err != nil {
				t.Fatal(err)
			}
			answer := ask(event)
			if answer != native.Markup() {
				t.Fatalf("at %s, %q gives\n%s\nand natively\n%s", position, event, answer, native.Markup())
			}
			if event != "hint" {
				continue
			}
			wins := strings.Contains(answer, "hinted")
			if wins != solver.PokerNimWins(heaps, mine, theirs) {
				t.Fatalf("at %s, the module says that the mover wins: %v", position, wins)
			}
			if wins {
				won++
			}
		}
	}
	if won != 954 {
		t.Errorf("%d positions are won", won)
	}
}

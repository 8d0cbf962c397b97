//go:build unix

package e2e

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

const terminalColumns = 24

// onTerminal starts the command in a pseudo-terminal, and returns its keyboard too.
func onTerminal(t *testing.T, dir string, env []string, args ...string) (*runningCommand, *os.File) {
	t.Helper()
	c := prepareCommand(t, dir, args...)
	c.Env = append(append(c.Env, "TERM=xterm", "NO_COLOR="), env...)
	terminal, err := pty.StartWithSize(c.Cmd, &pty.Winsize{Rows: 24, Cols: terminalColumns})
	if err != nil {
		t.Fatal(err)
	}
	c.listen(terminal)
	return c, terminal
}

var endlessSite = map[string]string{
	"site.toml":    "[limits]\nsteps = 1000000000000\nseconds = 600\n",
	"content/a.md": "```{star}\nwhile True: pass\n```\n",
}

func TestTerminalShowsProgressUntilCtrlC(t *testing.T) {
	for progress, args := range map[string][]string{
		`checking essays: 0 of 1`: {"build"},
		`running \(\d+ s\)`:       {"eval", "while True: pass"},
		`deciding positions`:      {"audit", "--size", "511", "--reserve", "31"},
	} {
		t.Run(args[0], func(t *testing.T) {
			dir := writeSite(t, endlessSite)
			c, keyboard := onTerminal(t, dir, []string{"NO_COLOR=1"}, args...)
			c.await(`\r` + progress)
			keyboard.WriteString("\x03")
			status, screen := c.finish()
			if status != 1 || !regexp.MustCompile(`\r +\r.*error: .*interrupted`).MatchString(screen) || strings.Contains(screen, "\x1b") {
				t.Errorf("status %d, want 1, and the progress wiped for the error without an escape sequence: %q", status, screen)
			}
			for _, drawn := range regexp.MustCompile(`\r(`+progress+`[^\r^]*)`).FindAllStringSubmatch(screen, -1) {
				if len(drawn[1]) >= terminalColumns {
					t.Errorf("%q wraps", drawn[1])
				}
			}
			if _, err := os.Stat(dir + "/public"); err == nil {
				t.Error("the interrupted build wrote a site")
			}
		})
	}
}

func TestTerminalAloneGetsProgress(t *testing.T) {
	dir := writeSite(t, endlessSite)
	piped := startCommand(t, dir, "check")
	quiet, _ := onTerminal(t, dir, nil, "check", "--quiet")
	watched, _ := onTerminal(t, dir, nil, "eval", "while True: pass") // started last, it is the others' clock
	watched.await(`\(1 s\)`)
	time.Sleep(300 * time.Millisecond)
	for _, c := range []*runningCommand{piped, quiet} {
		c.Process.Signal(os.Interrupt)
		if status, output := c.finish(); status != 1 || strings.Contains(output, "checking") || !strings.Contains(output, "interrupted") {
			t.Errorf("%v: status %d and %q", c.Args, status, output)
		}
	}
}

func TestTerminalColour(t *testing.T) {
	dir := writeSite(t, map[string]string{"content/a.md": `[No]{check="False"}`})
	for setting, want := range map[string]bool{"NO_COLOR=": true, "NO_COLOR=1": false, "TERM=dumb": false} {
		c, _ := onTerminal(t, dir, []string{setting}, "check")
		if _, screen := c.finish(); strings.Contains(screen, "\x1b[") != want || !strings.Contains(screen, "error:") {
			t.Errorf("with %s: %q", setting, screen)
		}
	}
}

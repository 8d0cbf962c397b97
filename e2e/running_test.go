package e2e

import (
	"io"
	"os"
	"os/exec"
	"regexp"
	"sync"
	"testing"
	"time"
)

// A runningCommand is a run of bouton that a test watches, with both its outputs as one.
type runningCommand struct {
	*exec.Cmd
	t     testing.TB
	ended chan struct{}

	mu     sync.Mutex
	output []byte
}

func prepareCommand(t testing.TB, dir string, args ...string) *runningCommand {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command(t), args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GITHUB_ACTIONS=")
	return &runningCommand{Cmd: cmd, t: t, ended: make(chan struct{})}
}

// startCommand starts the command with its output in a pipe. It ends with the test at the latest.
func startCommand(t testing.TB, dir string, args ...string) *runningCommand {
	t.Helper()
	return prepareCommand(t, dir, args...).start()
}

func (c *runningCommand) start() *runningCommand {
	c.t.Helper()
	reader, writer, err := os.Pipe()
	if err != nil {
		c.t.Fatal(err)
	}
	defer writer.Close()
	c.Stdout, c.Stderr = writer, writer
	if err := c.Start(); err != nil {
		c.t.Fatal(err)
	}
	c.listen(reader)
	return c
}

func (c *runningCommand) listen(output io.ReadCloser) {
	c.t.Cleanup(func() { <-c.ended })
	go func() {
		io.Copy(c, output) // a terminal ends with an error
		c.Wait()
		output.Close()
		close(c.ended)
	}()
}

func (c *runningCommand) Write(text []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.output = append(c.output, text...)
	return len(text), nil
}

func (c *runningCommand) printed() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return string(c.output)
}

// await returns the first match of a pattern in the output, once there is one.
func (c *runningCommand) await(pattern string) string {
	c.t.Helper()
	wanted := regexp.MustCompile(pattern)
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		select {
		case <-c.ended:
			deadline = time.Time{}
		default:
		}
		if match := wanted.FindString(c.printed()); match != "" {
			return match
		}
	}
	c.t.Fatalf("%v never printed %s:\n%s", c.Args, pattern, c.printed())
	return ""
}

// finish waits for the command to end.
func (c *runningCommand) finish() (status int, output string) {
	c.t.Helper()
	select {
	case <-c.ended:
	case <-time.After(2 * time.Minute):
		c.t.Fatalf("%v did not end:\n%s", c.Args, c.printed())
	}
	return c.ProcessState.ExitCode(), c.printed()
}

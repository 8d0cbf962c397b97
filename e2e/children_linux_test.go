package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// livingIn lists the processes that work in dir. One that has ended works nowhere.
func livingIn(dir string) (processes []string) {
	links, _ := filepath.Glob("/proc/[0-9]*/cwd")
	for _, link := range links {
		if target, _ := os.Readlink(link); target == dir {
			processes = append(processes, strings.Split(link, "/")[2])
		}
	}
	return processes
}

func TestNoChildOutlivesTheCommand(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
		for _, args := range []string{"build", "serve --port 0"} {
			dir, _ := filepath.EvalSymlinks(writeSite(t, endlessSite))
			await := func(n int) {
				for deadline := time.Now().Add(time.Minute); len(livingIn(dir)) != n; time.Sleep(10 * time.Millisecond) {
					if time.Now().After(deadline) {
						t.Fatalf("%s, %v: the processes are %v; want %d", args, signal, livingIn(dir), n)
					}
				}
			}
			c := startCommand(t, dir, strings.Fields(args)...)
			await(2)
			c.Process.Signal(signal)
			c.finish()
			if left := livingIn(dir); signal != syscall.SIGKILL && len(left) > 0 {
				t.Errorf("%s, %v: %s is left", args, signal, left)
			}
			await(0) // after a kill, the child has to notice by itself
		}
	}
}

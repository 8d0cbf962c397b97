//go:build unix && !dist

package wasmbuild

import (
	"os/exec"
	"syscall"
)

// killWithChildren makes cancelling cmd end the compilers that it has started, too.
func killWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}

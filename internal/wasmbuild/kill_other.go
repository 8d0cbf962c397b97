//go:build !unix && !dist

package wasmbuild

import (
	"os/exec"
	"time"
)

// killWithChildren cannot reach the compilers that cmd has started, so it only stops waiting for them.
func killWithChildren(cmd *exec.Cmd) {
	cmd.WaitDelay = time.Second
}

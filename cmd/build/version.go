package main

import (
	"fmt"
	"runtime"
)

// The Makefile sets these.
var (
	version = "devel"

	// Where a new site's workflow can clone this Bouton; "" if the checkout came from no public host.
	repository, commit string
)

type versionCommand struct{}

func (versionCommand) Help() string { return "Example:\n\n  bouton version" }

func (versionCommand) Run() error { return answer(versionLine() + "\n") }

func versionLine() string {
	return fmt.Sprintf("bouton %s %s %s/%s", version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

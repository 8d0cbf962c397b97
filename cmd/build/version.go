package main

import (
	"fmt"
	"runtime"
)

// The Makefile sets these.
var (
	version    = "devel"
	repository string // "owner/name", if the checkout came from GitHub; a new site's workflow installs from there
	commit     string
)

type versionCommand struct{}

func (versionCommand) Run() error {
	fmt.Println(versionLine())
	return nil
}

func versionLine() string {
	return fmt.Sprintf("bouton %s %s %s/%s", version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

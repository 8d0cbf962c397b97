//go:build !windows

package main

// enableColour has nothing to do where terminals obey escape sequences unasked.
func enableColour() bool { return true }

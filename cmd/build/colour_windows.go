package main

import "golang.org/x/sys/windows"

// enableColour asks the console to obey escape sequences, and reports whether it will.
func enableColour() bool {
	var mode uint32
	return windows.GetConsoleMode(windows.Stderr, &mode) == nil &&
		windows.SetConsoleMode(windows.Stderr, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}

//go:build !windows

package main

// Only on Windows can the program lose its console.

func restoreConsole(bool) {}
func showUnseen([]string) {}

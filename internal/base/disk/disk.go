// Package disk is where the program meets the disk. It writes whole files or nothing.
// Only the commands, the front ends and package roms use it: everything else is handed an [fs.FS].
//
// Every error is one line of the form "name: cause".
package disk

import (
	"io/fs"
	"os"
)

// FS is the whole disk. Unlike other file systems, it takes any path that the operating system does.
var FS fs.StatFS = system{}

type system struct{}

func (system) Open(path string) (fs.File, error) { return os.Open(path) }

func (system) Stat(path string) (fs.FileInfo, error) { return os.Stat(path) }

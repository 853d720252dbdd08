// Package disk is where the program meets the disk. It writes whole files or nothing, and never over a file that the
// program has read, unless it is asked for a rewrite.
// Only the commands, the front ends and package roms use it: everything else is handed an [fs.FS].
//
// Every error is one line of the form "name: cause".
package disk

import (
	"io/fs"
	"os"
)

// FS is the whole disk. Unlike other file systems, it takes any path that the operating system does.
// A file that is opened through it becomes an input, which [Write] will not replace.
var FS fs.StatFS = system{guarded: true}

// Unguarded is FS for a file that does not become an input by being read.
var Unguarded fs.StatFS = system{}

type system struct{ guarded bool }

func (s system) Open(path string) (fs.File, error) {
	path = Spelling(path)
	if s.guarded {
		if err := used.read(path); err != nil {
			return nil, &fs.PathError{Op: "open", Path: path, Err: err}
		}
	}
	return os.Open(path)
}

func (system) Stat(path string) (fs.FileInfo, error) { return os.Stat(Spelling(path)) }

package main

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/zxgac/zxgac/internal/testing/corpus"
)

func TestDebugAtATerminal(t *testing.T) {
	game := filepath.Join(corpus.Root(t), "cmd", "zxgac", "testdata", "debug", "vault.adv")
	p := openPane(t, fmt.Sprintf("debug '%s'", game), "100")
	p.send(`=> 0x8538 .*\n\(debug\)\s*$`)
	p.send(`did you mean into\?\n\(debug\)\s*$`, "itno look", "Enter")
	p.send(`\(debug\) into look\n(?s:.*)\+0   push`, "int", "Tab", "lok", "Left", "o", "Enter")
	p.send(`VERB .*\n\(debug\)\s*\n=> \+3 `, "opcode", "Enter", "Enter")
	p.send(`\(debug\) opcode\n=> \+5 `, "Up", "Enter")

	// Ctrl-C stops a run, or drops a line, and the history lives on.
	p.send(`running`, "frames 1000000000", "Enter")
	p.send(`Interrupted.\n(?s:.*)=> 0x.*\n\(debug\)\s*$`, "C-c")
	p.send(`\(debug\) half`, "half")
	p.send(`\(debug\) half\n\(debug\)\s*$`, "C-c")
	p.send(`\n\(debug\) frames 1000000000\s*$`, "Up")
	p.send(`\n42  0x2A\n`, "C-u", "print 6*7", "Enter")
	p.send(`\(debug\)\s*\nrestored, status 0`, "C-d")
}

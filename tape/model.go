package tape

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/internal/base/lazyregexp"
)

// Numbers in a TZX's list of hardware.
const (
	hardwareComputer = 0
	// A use of 0 says that the tape runs on the hardware, and 1 that it uses its features.
	hardwareRunsPlainly = 2
	hardwareDoesNotRun  = 3
)

var (
	// The 16K, the 48K and its Issue 1; and the 128K, +2, +2A or +3, and Pentagon.
	computers48K  = []byte{0, 1, 2}
	computers128K = []byte{3, 4, 5, 8}

	names48K  = lazyregexp.Regexp{Pattern: `(?i)(^|\D)48(\D|$)`}
	names128K = lazyregexp.Regexp{Pattern: `(?i)(^|\D)128 ?k([^a-z]|$)|[(\[]128[)\]]|(spectrum|zx) ?128(\D|$)`}
	only128K  = lazyregexp.Regexp{Pattern: `(?i)\b128 ?k? only|\b(only( for| on)?|requires|needs)( an?| the)?( zx)?( spectrum)? 128 ?k?\b`}
)

// Needs128K reports whether the tape says that it is for the 128K Spectrum and not for the 48K, and how it
// says so: in its list of hardware, its title, a note, or the name of its first program.
// The wording is for people, and is safe for a terminal.
func (t *Tape) Needs128K() (why string, needs bool) {
	runsOn48K, failsOn48K, uses128K := t.hardware()
	switch {
	case runsOn48K:
		return "", false
	case failsOn48K && uses128K:
		return "the tape's list of hardware says that it does not run on a 48K", true
	case slices.ContainsFunc(t.Blocks, Block.allowsFor48K):
		return "", false
	case uses128K:
		return "the tape's list of hardware names only 128K machines", true
	}
	for _, b := range t.Blocks {
		if header, ok := b.Header(); ok && header.Type == Program {
			if names128K.Get().MatchString(header.Name) {
				return "the tape starts with " + b.String(), true
			}
			break
		}
		for field := range strings.SplitSeq(b.String(), "; ") {
			isTitle := strings.HasPrefix(field, "Title: ")
			if b.kind == kindInfo && (isTitle && names128K.Get().MatchString(field) || only128K.Get().MatchString(field)) {
				return fmt.Sprintf("the tape says %q", field), true
			}
		}
	}
	return "", false
}

// hardware sums up the tape's lists of hardware.
func (t *Tape) hardware() (runsOn48K, failsOn48K, uses128K bool) {
	for _, b := range t.Blocks {
		if len(b.tzx) == 0 || b.tzx[0] != idHardware {
			continue
		}
		for line := range slices.Chunk(b.tzx[2:], 3) {
			kind, id, use := line[0], line[1], line[2]
			switch {
			case kind != hardwareComputer:
			case slices.Contains(computers48K, id):
				runsOn48K = runsOn48K || use != hardwareDoesNotRun
				failsOn48K = failsOn48K || use == hardwareDoesNotRun && id == computers48K[1]
			case slices.Contains(computers128K, id):
				uses128K = uses128K || use < hardwareRunsPlainly
			}
		}
	}
	return runsOn48K, failsOn48K, uses128K
}

// allowsFor48K reports a stop that is only for a 48K, or a description or a program that names the 48K.
func (b Block) allowsFor48K() bool {
	if header, ok := b.Header(); ok {
		return header.Type == Program && names48K.Get().MatchString(header.Name)
	}
	if b.kind == kindStop {
		return b.tzx[0] == idStop48K
	}
	return b.kind == kindInfo && names48K.Get().MatchString(b.text) && !only128K.Get().MatchString(b.text)
}

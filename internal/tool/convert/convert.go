// Package convert rewrites a tape, a snapshot or a screen in another format.
package convert

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/load/boot"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/tape"
)

const (
	screenAddress = 0x4000
	whiteBorder   = 7
)

// Job is one conversion. The extension of Output says what to make.
type Job struct {
	Input, Output string
	// Notes takes warnings and progress.
	Notes io.Writer

	// Boot and Frames say what machine loads a tape, and how long it runs afterwards.
	Boot    boot.Options
	Frames  int
	Encoder snapshot.Encoder
	// Recover decodes the ROM-speed blocks of a recording for any tape format, and not only for TAP.
	Recover bool
	// StandardOnly leaves out the blocks that the ROM cannot load.
	StandardOnly bool
}

// Do converts. The output is written whole or not at all.
func (j Job) Do(ctx context.Context) error {
	kind := media.OutputKind(j.Output)
	if kind == media.Unknown {
		return files.Named(j.Output, errors.New("the name must end in .tap, .tzx, .wav, .sna, .z80, .szx, .scr or .png"))
	}
	inputs := append([]string{j.Input, j.Boot.ROM, j.Boot.Runtime}, j.Boot.With...)
	if err := cmp.Or(disk.Distinct(j.Output, inputs...), disk.Writable(j.Output)); err != nil {
		return err
	}
	in, err := media.Open(ctx, j.Input)
	switch {
	case err != nil:
		return err
	case kind == media.Tape:
		return j.toTape(ctx, in)
	case kind == media.Screen && in.Kind == media.Screen:
		return media.WriteScreen(j.Output, in.Screen, whiteBorder)
	case kind == media.Screen && in.Kind == media.Tape && !j.needsMachine():
		if screen := loneScreen(in.Tape); screen != nil {
			return media.WriteScreen(j.Output, screen, whiteBorder)
		}
	}
	s, err := j.snapshotOf(ctx, in)
	if err != nil {
		return err
	}
	if kind == media.Screen {
		return media.WriteScreen(j.Output, (*[media.ScreenSize]byte)(s.RAM[:]), s.Border)
	}
	return media.WriteSnapshotWith(j.Output, s, j.Encoder)
}

// loneScreen returns the first screen on a tape that has no program. Loading it would print over its last lines.
func loneScreen(t *tape.Tape) (screen *[media.ScreenSize]byte) {
	for _, b := range t.Blocks {
		if header, ok := b.Header(); ok && header.Type == tape.Program {
			return nil
		}
		if payload, intact := b.Payload(); screen == nil && intact && len(payload) == media.ScreenSize {
			screen = (*[media.ScreenSize]byte)(payload)
		}
	}
	return screen
}

func (j Job) warn(in *media.File, format string, args ...any) {
	fmt.Fprintf(j.Notes, "zxgac: warning: %s: %s\n", plaintext.Printable(in.Name), fmt.Sprintf(format, args...))
}

func (j Job) toTape(ctx context.Context, in *media.File) error {
	if in.Kind == media.Screen {
		header := tape.Header{Type: tape.Code, Name: "screen", Length: media.ScreenSize, Param1: screenAddress, Param2: tape.NoAutostart}
		return media.WriteTape(ctx, j.Output, &tape.Tape{Blocks: []tape.Block{header.Block(), tape.NewBlock(tape.FlagData, in.Screen[:])}})
	}
	if in.Kind != media.Tape {
		return in.WrongKind("a tape or a screen, which are what a tape can be made from")
	}
	t := in.ExactTape
	if j.Recover || j.StandardOnly || files.Ext(j.Output) == ".tap" {
		t = j.recovered(in)
	}
	if j.StandardOnly {
		if t = j.standardBlocks(in, t); len(t.Blocks) == 0 {
			return files.Named(in.Name, errors.New("the tape has no block that the ROM can load"))
		}
	}
	return media.WriteTape(ctx, j.Output, t)
}

func (j Job) recovered(in *media.File) *tape.Tape {
	t := in.Tape
	if t == in.ExactTape {
		t = t.Recover()
	}
	for i, b := range t.Blocks {
		if _, intact := b.Payload(); t != in.ExactTape && b.Standard() && !intact {
			j.warn(in, "block %d has a bad checksum; the recording may be damaged", i+1)
		}
	}
	return t
}

// standardBlocks plays the tape, so that a loop or a jump counts as it would in loading.
func (j Job) standardBlocks(in *media.File, t *tape.Tape) *tape.Tape {
	kept := new(tape.Tape)
	c := t.Cursor(0)
	for _, more := c.Next(); more && c.Block() < len(t.Blocks); _, more = c.Next() {
		if !t.Blocks[c.Block()].Standard() {
			continue
		}
		if _, ok := c.Standard(); ok {
			c.SkipStandard()
			kept.Blocks = append(kept.Blocks, t.Blocks[c.Block()])
		}
	}
	for i, b := range t.Blocks {
		if kind := b.Kind(); !b.Standard() && (b.Data() != nil || kind == "recording" || kind == "generalized") {
			j.warn(in, "left out block %d (%s)", i+1, b)
		}
	}
	return kept
}

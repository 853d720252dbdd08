// Package convert rewrites a tape, a snapshot or a screen in another format.
package convert

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/zxgac/zxgac/internal/boot"
	"github.com/zxgac/zxgac/internal/files"
	"github.com/zxgac/zxgac/internal/media"
	"github.com/zxgac/zxgac/internal/progress"
	"github.com/zxgac/zxgac/internal/resume"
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
	if err := files.Distinct(j.Output, j.Input); err != nil {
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

func (j Job) warn(in *media.File, format string, args ...any) {
	fmt.Fprintf(j.Notes, "zxgac: warning: %s: %s\n", files.Printable(in.Name), fmt.Sprintf(format, args...))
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

// snapshotOf returns a file's own snapshot, or else loads the file into a Spectrum.
func (j Job) snapshotOf(ctx context.Context, in *media.File) (*snapshot.Snapshot, error) {
	switch {
	case in.Kind == media.Snapshot && j.Frames == 0:
		return in.Snapshot, nil
	case in.Kind == media.Recording && j.Frames == 0 && in.Recording.Sessions[0].Snapshot != nil:
		return in.Recording.Sessions[0].Snapshot, nil
	}
	session, err := boot.Start(ctx, j.Input, j.Boot)
	if err != nil {
		return nil, err
	}
	bar := progress.New(j.Notes, "Running")
	defer bar.Clear()
	if err := session.Finish(ctx, bar); err != nil {
		return nil, err
	}
	for frame := range j.Frames {
		session.Machine.RunFrame()
		if err := errors.Join(ctx.Err(), session.Fault()); err != nil {
			return nil, err
		}
		bar.Set(int64(frame), int64(j.Frames))
	}
	if deck := session.Machine.Deck(); in.Kind == media.Tape && deck.Tape != nil && deck.Block < len(deck.Tape.Blocks) {
		later := deck.Tape.Blocks[deck.Block+1:]
		if i := slices.IndexFunc(later, func(b tape.Block) bool { return b.Data() != nil }); i >= 0 {
			bar.Clear()
			j.warn(in, "loading ended before block %d, so the rest of the tape is not in %s", deck.Block+2+i, files.Printable(j.Output))
		}
	}
	return resume.Snapshot(session.Machine), nil
}

// Package convert rewrites a tape, a snapshot, a screen or an image in another format.
package convert

import (
	"context"
	"errors"
	"fmt"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game/picture/raster"
	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/tape"
)

const (
	whiteBorder = 7
)

// Job is one conversion. The extension of Output says what to make.
type Job struct {
	Output string
	Env    load.Env
	// Warn takes each warning, which names the input.
	Warn func(string)

	// Choice, Machine and Frames say what is loaded, on what machine, and how long it runs afterwards.
	Choice  gamefile.Options
	Machine spectrum.Options
	Frames  int
	Encoder snapshot.Encoder
	// Recover decodes the ROM-speed blocks of a recording for any tape format, and not only for TAP.
	Recover bool
	// StandardOnly leaves out the blocks that the ROM cannot load.
	StandardOnly bool
	// Image says how a PNG, GIF or JPEG becomes a screen.
	Image raster.Options
}

// Check refuses an Output whose extension says nothing that can be made.
func (j Job) Check() error {
	if media.OutputKind(j.Output) == media.Unknown {
		return files.Named(j.Output, errors.New("the name must end in .tap, .tzx, .wav, .sna, .z80, .szx, .scr or .png"))
	}
	return nil
}

// Do converts a file. It also returns the GAC game that had to be built for that, if any.
func (j Job) Do(ctx context.Context, in *media.File) (media.Output, *gamefile.Game, error) {
	in, err := j.imageAsScreen(in)
	if err != nil {
		return nil, nil, err
	}
	kind := media.OutputKind(j.Output)
	switch {
	case kind == media.Tape:
		t, err := j.toTape(in)
		return media.TapeOutput(j.Output, t), nil, err
	case kind == media.Screen && in.Kind == media.Screen:
		return media.ScreenOutput(j.Output, in.Screen, whiteBorder), nil, nil
	case kind == media.Screen && in.Kind == media.Tape && !j.needsMachine():
		if screen := loneScreen(in.Tape); screen != nil {
			return media.ScreenOutput(j.Output, screen, whiteBorder), nil, nil
		}
	}
	s, built, err := j.snapshotOf(ctx, in)
	if err != nil {
		return nil, nil, err
	}
	if kind == media.Screen {
		return media.ScreenOutput(j.Output, (*[media.ScreenSize]byte)(s.RAM[:]), s.Border), built, nil
	}
	if in.Kind == media.Snapshot && in.Snapshot.LeftOut != "" {
		j.warn(in, "%s", media.LeftOutWarning(in.Snapshot))
	}
	if warning := media.FormatWarning(j.Output, s, j.Encoder); warning != "" {
		j.warn(in, "%s", warning)
	}
	return media.SnapshotOutput(j.Output, s, j.Encoder), built, nil
}

// imageAsScreen returns the screen that an image makes, or any other file as it is.
func (j Job) imageAsScreen(in *media.File) (*media.File, error) {
	if in.Kind != media.Unknown || !raster.Is(in.Data) {
		if j.Image != (raster.Options{}) {
			return nil, in.WrongKind("a PNG, GIF or JPEG image, which is what --dither and --crop are for")
		}
		return in, nil
	}
	img, err := raster.Decode(in.Data)
	if err != nil {
		return nil, files.Named(in.Name, err)
	}
	screen := *in
	screen.Kind, screen.Format, screen.Screen = media.Screen, "SCR", raster.Screen(img, j.Image)
	return &screen, nil
}

// loneScreen returns the first screen on a tape that has no program. Loading it would print over its last lines.
func loneScreen(t *tape.Tape) *[media.ScreenSize]byte {
	if media.HasProgram(t) {
		return nil
	}
	for _, b := range t.Blocks {
		if payload, intact := b.Payload(); intact && len(payload) == media.ScreenSize {
			return (*[media.ScreenSize]byte)(payload)
		}
	}
	return nil
}

func (j Job) warn(in *media.File, format string, args ...any) {
	j.Warn(plaintext.Printable(in.Name) + ": " + fmt.Sprintf(format, args...))
}

func (j Job) toTape(in *media.File) (*tape.Tape, error) {
	if in.Kind == media.Screen {
		header := tape.Header{Type: tape.Code, Name: "screen", Length: media.ScreenSize, Param1: memmap.Screen, Param2: tape.NoAutostart}
		return &tape.Tape{Blocks: []tape.Block{header.Block(), tape.NewBlock(tape.FlagData, in.Screen[:])}}, nil
	}
	if in.Kind != media.Tape {
		return nil, in.WrongKind("a tape or a screen, which are what a tape can be made from")
	}
	t := in.ExactTape
	if j.Recover || j.StandardOnly || files.Ext(j.Output) == ".tap" {
		t = j.recovered(in)
	}
	if j.StandardOnly {
		if t = j.standardBlocks(in, t); len(t.Blocks) == 0 {
			return nil, files.Named(in.Name, errors.New("the tape has no block that the ROM can load"))
		}
	}
	return t, nil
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

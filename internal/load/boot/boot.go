// Package boot turns any FILE into a running Spectrum, and keeps what that Spectrum saves.
package boot

import (
	"context"
	"errors"
	"slices"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/progress"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/load/romswap"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/tape"
	"github.com/zxgac/zxgac/z80"
)

// Options say what machine to start.
type Options struct {
	// Options picks a game from the file, and names the ROM.
	gamefile.Options
	Machine spectrum.Options
}

// Session is a machine with a file in it.
type Session struct {
	Machine *spectrum.Machine
	ROM     roms.ROM
	// Name is the file's name for messages, and is empty if there is no file.
	Name string
	// Game is set if the machine was started from a GAC game's tables, and not from the file as it stands.
	Game *gamefile.Game

	loading bool
	fault   error
}

// Start opens a file in a new machine; with no path the machine has just been switched on.
// A tape has begun to load, and goes on as the machine runs.
func Start(ctx context.Context, path string, options Options) (*Session, error) {
	if path == "" {
		return switchOn("", options)
	}
	file, err := media.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	if needsBuilding(ctx, file, options) {
		game, err := gamefile.Open(ctx, path, options.Options)
		if err != nil {
			return nil, err
		}
		return StartGame(game, options)
	}
	if file.Kind == media.Snapshot {
		return carryOn(file.Name, file.Snapshot, options)
	}
	if file.Kind == media.Tape && runsOnFirmware(ctx, file, options) {
		return startFromTape(ctx, path, file.Tape, options)
	}
	s, err := switchOn(file.Name, options)
	if err != nil {
		return nil, err
	}
	switch file.Kind {
	case media.Screen:
		s.Machine.Restore(showing(file.Screen))
	case media.Recording:
		err = s.replay(file.Recording)
	case media.Tape:
		err = s.load(file)
	default:
		return nil, file.WrongKind("a tape, a snapshot or a game")
	}
	return s, files.Named(file.Name, err)
}

// StartGame starts a machine on a game: the one in progress if it came from a snapshot, else a new one.
func StartGame(game *gamefile.Game, options Options) (*Session, error) {
	start := game.Snapshot
	if start == nil {
		var err error
		if start, err = game.NewSnapshot(); err != nil {
			return nil, err
		}
	}
	s, err := carryOn(game.Path, start, options)
	if err != nil {
		return nil, err
	}
	s.Game = game
	return s, nil
}

func carryOn(name string, start *snapshot.Snapshot, options Options) (*Session, error) {
	m, rom, err := romswap.Machine(start, options.ROM, options.Machine)
	if errors.Is(err, romswap.ErrInsideROM) {
		return nil, files.Named(name, err)
	} else if err != nil {
		return nil, err
	}
	s := &Session{Machine: m, ROM: rom, Name: name}
	if rom.Kind == roms.Builtin {
		s.watchFirmware()
	}
	return s, nil
}

func switchOn(name string, options Options) (*Session, error) {
	rom, err := roms.Find(options.ROM)
	if err != nil {
		return nil, err
	}
	return &Session{Machine: spectrum.New(rom, options.Machine), ROM: rom, Name: name}, nil
}

// needsBuilding reports whether a file is wanted as a GAC game, since it cannot run as it stands
// or the options ask for something else than it would do.
func needsBuilding(ctx context.Context, file *media.File, options Options) bool {
	if file.Kind == media.Unknown || options.Part != 0 || options.Runtime != "" || len(options.With) > 0 {
		return true
	}
	if file.Kind != media.Tape || slices.ContainsFunc(file.Tape.Blocks, startsProgram) {
		return false
	}
	contents, err := gamefile.Search(ctx, file, options.ROM)
	return err == nil && len(contents.Parts) > 0
}

func startsProgram(block tape.Block) bool {
	header, ok := block.Header()
	return ok && header.Type == tape.Program
}

// showing returns a machine that does nothing but show a screen.
func showing(screen *[media.ScreenSize]byte) *snapshot.Snapshot {
	const at, halt = 0x8000, 0x76
	s := &snapshot.Snapshot{CPU: z80.State{PC: at, SP: at}, Border: 7}
	copy(s.RAM[:], screen[:])
	s.RAM[at-0x4000] = halt
	return s
}

func (s *Session) load(file *media.File) error {
	if s.ROM.Kind == roms.Builtin {
		return errNeedsBASIC
	}
	if err := s.Machine.StartLoad(file.Tape); err != nil {
		return err
	}
	s.loading = true
	if s.ROM.Kind == roms.OpenSE {
		s.watchForReset()
	}
	return nil
}

// watchForReset explains a loader that depends on Sinclair's ROM, and so crashes on OpenSE.
func (s *Session) watchForReset() {
	const soonAfterLoading = 250
	m := s.Machine
	lastLoading := m.Frames()
	m.OnFrame(func() {
		if m.Deck().Playing {
			lastLoading = m.Frames()
		}
	})
	m.Hook(0, func() {
		// The reset button, unlike a jump, leaves SP at FFFF.
		if m.Frames() < lastLoading+soonAfterLoading && m.Registers().SP != 0xffff {
			s.fail(errors.New("this tape resets the machine on OpenSE: it needs Sinclair's ROM, which `zxgac rom fetch` installs"))
		}
	})
}

func (s *Session) fail(err error) {
	s.fault = files.Named(s.Name, err)
	s.Machine.Stop()
}

// Fault returns, once, what has gone wrong with the file while the machine ran. It also stops the frame.
func (s *Session) Fault() error {
	err := s.fault
	s.fault = nil
	return err
}

// Finish runs a tape until it has loaded, and does nothing for any other file.
func (s *Session) Finish(ctx context.Context, bar *progress.Bar) error {
	if !s.loading {
		return nil
	}
	s.loading = false
	defer bar.Clear()
	defer s.Machine.OnFrame(func() {
		deck := s.Machine.Deck()
		bar.Set(int64(100*(float64(deck.Block)+deck.Progress)), int64(100*len(deck.Tape.Blocks)))
	})()
	if err := s.Machine.FinishLoad(ctx); err != nil {
		return files.Named(s.Name, err)
	}
	return s.Fault()
}

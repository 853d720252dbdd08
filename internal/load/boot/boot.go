// Package boot turns any FILE into a running Spectrum.
package boot

import (
	"context"
	"errors"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/base/progress"
	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/load/position"
	"github.com/zxgac/zxgac/internal/load/romswap"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/tape"
	"github.com/zxgac/zxgac/z80"
)

// Started is a machine with a file in it.
type Started struct {
	Machine *spectrum.Machine
	ROM     roms.ROM
	// Name is the file's name for messages, and is empty if there is no file.
	Name string
	// Game is set if the machine was started from a GAC game's tables, and not from the file as it stands.
	Game *gamefile.Game
	// Warning, if it is not empty, names what the file has and the machine lacks.
	Warning string

	loading bool
	fault   error
}

// SwitchOn returns a machine with nothing in it.
func SwitchOn(source load.ROMs, machine spectrum.Options) (*Started, error) {
	rom, err := source.Main()
	if err != nil {
		return nil, err
	}
	return &Started{Machine: spectrum.New(rom, machine), ROM: rom}, nil
}

// Start puts a file in a new machine. A tape has begun to load, and goes on as the machine runs.
// If the file cannot run as it stands, or the choice asks for a game, its GAC game is started.
func Start(ctx context.Context, env load.Env, file *media.File, choice gamefile.Options, machine spectrum.Options) (*Started, error) {
	switch {
	case file.Kind == media.Unknown, file.Kind == media.Disc, choice.AsksForGame(), holdsOnlyTables(ctx, env, file):
		g, err := gamefile.Find(ctx, env, file, choice)
		if err != nil {
			return nil, err
		}
		return StartGame(g, machine)
	case file.Kind == media.Snapshot:
		return carryOn(file.Name, file.Snapshot, env.ROMs, machine)
	case file.Kind == media.Tape && runsOnFirmware(ctx, env, file):
		return startFromTape(ctx, env, file, machine)
	case file.Kind == media.Pokes, file.Kind == media.OtherMachine:
		return nil, file.WrongKind("a tape, a snapshot or a game")
	}
	s, err := SwitchOn(env.ROMs, machine)
	if err != nil {
		return nil, err
	}
	s.Name = file.Name
	switch file.Kind {
	case media.Screen:
		s.Machine.Restore(showing(file.Screen))
	case media.Recording:
		err = s.replay(file.Recording)
	default:
		err = s.load(file)
	}
	return s, files.Named(file.Name, err)
}

// StartGame starts a machine on a game: the one in progress if it came from a snapshot, else a new one.
func StartGame(g *gamefile.Game, machine spectrum.Options) (*Started, error) {
	start := g.Snapshot
	if start == nil {
		var err error
		if start, err = g.NewSnapshot(); err != nil {
			return nil, err
		}
	}
	s, err := carryOn(g.Path, start, g.ROMs(), machine)
	if err != nil {
		return nil, err
	}
	s.Game = g
	if g.Positions != nil {
		s.Machine.Insert(&tape.Tape{Blocks: position.Blocks(g.Positions)})
	}
	return s, nil
}

func carryOn(name string, start *snapshot.Snapshot, source load.ROMs, machine spectrum.Options) (*Started, error) {
	m, rom, err := romswap.Machine(start, source, machine)
	if errors.Is(err, romswap.ErrInsideROM) {
		return nil, files.Named(name, err)
	} else if err != nil {
		return nil, err
	}
	s := &Started{Machine: m, ROM: rom, Name: name, Warning: media.LeftOutWarning(start)}
	if rom.Kind == roms.Builtin {
		s.watchFirmware()
	}
	return s, nil
}

// NothingToStart reports a tape that has neither a program nor a game, such as a saved position.
func NothingToStart(ctx context.Context, env load.Env, file *media.File) bool {
	return file.Kind == media.Tape && !media.HasProgram(file.Tape) && !holdsOnlyTables(ctx, env, file)
}

// holdsOnlyTables reports a tape that has a game and no program to load it.
func holdsOnlyTables(ctx context.Context, env load.Env, file *media.File) bool {
	if file.Kind != media.Tape || media.HasProgram(file.Tape) {
		return false
	}
	contents, err := gamefile.Search(ctx, env, file)
	return err == nil && len(contents.Parts) > 0
}

// showing returns a machine that does nothing but show a screen.
func showing(screen *[media.ScreenSize]byte) *snapshot.Snapshot {
	const at, halt = 0x8000, 0x76
	s := &snapshot.Snapshot{CPU: z80.State{PC: at, SP: at}, Border: 7}
	copy(s.RAM[:], screen[:])
	s.RAM[at-memmap.RAM] = halt
	return s
}

func (s *Started) load(file *media.File) error {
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
func (s *Started) watchForReset() {
	const soonAfterLoading = 250
	m := s.Machine
	lastLoading := m.Frames()
	m.OnFrame(func() {
		if m.Deck().Playing {
			lastLoading = m.Frames()
		}
	})
	m.Hook(0, func() {
		if m.Frames() < lastLoading+soonAfterLoading && !resetByButton(m) {
			s.fail(errors.New("this tape resets the machine on OpenSE: it needs Sinclair's ROM, which `zxgac rom fetch` installs"))
		}
	})
}

func (s *Started) fail(err error) {
	s.fault = files.Named(s.Name, err)
	s.Machine.Stop()
}

// Fault returns, once, what has gone wrong with the file while the machine ran. It also stops the frame.
func (s *Started) Fault() error {
	err := s.fault
	s.fault = nil
	return err
}

// Finish runs a tape until it has loaded, and does nothing for any other file.
func (s *Started) Finish(ctx context.Context, bar *progress.Bar) error {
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

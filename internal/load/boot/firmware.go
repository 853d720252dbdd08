package boot

import (
	"context"
	"errors"
	"fmt"

	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/spectrum"
)

const getTheROM = "`zxgac rom fetch` installs Sinclair's ROM"

var errNeedsBASIC = errors.New("this tape needs BASIC to load, and the built-in firmware has none: " + getTheROM)

// runsOnFirmware reports whether games get the built-in firmware, and a tape holds one that needs no loader to be read.
func runsOnFirmware(ctx context.Context, env load.Env, file *media.File) bool {
	if rom, err := env.ROMs.ForGames(); err != nil || rom.Kind != roms.Builtin {
		return false
	}
	contents, err := gamefile.Search(ctx, load.Env{ROMs: load.OnlyFirmware()}, file)
	return err == nil && contents.HasRunnable()
}

// startFromTape starts a tape's game as if it had loaded, and leaves the rest of the tape in the deck.
func startFromTape(ctx context.Context, env load.Env, file *media.File, machine spectrum.Options) (*Started, error) {
	g, err := gamefile.Find(ctx, env, file, gamefile.Options{})
	if err != nil {
		return nil, err
	}
	s, err := StartGame(g, machine)
	if err == nil && g.Block+1 < len(file.Tape.Blocks) {
		s.Machine.Insert(file.Tape)
		s.Machine.Seek(g.Block + 1)
	}
	return s, err
}

// watchFirmware explains a program that asks the firmware for more than it has.
func (s *Started) watchFirmware() {
	const notProvided = 0x0028 // every unused address holds a one-byte call of this
	m := s.Machine
	m.Hook(notProvided, func() {
		if from := m.Word(m.Registers().SP) - 1; from < roms.Size {
			s.fail(fmt.Errorf("the program calls the ROM at 0x%04X, which the built-in firmware lacks: %s", from, getTheROM))
		} else {
			s.fail(errors.New("the program calls BASIC's calculator, which the built-in firmware lacks: " + getTheROM))
		}
	})
}

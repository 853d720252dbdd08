// Package load says what the packages below it may use of the outside world. Together they are the one path from
// bytes to play:
//
//	media.Open      a name, read once, becomes a file of known kind
//	gamefile.Find   the file becomes a game
//	boot.Start      the file, or with boot.StartGame the game, becomes a running Spectrum
//	engines.For     the game becomes an engine of either kind
//
// None of them writes anything. What is to be written comes back as a media.Output.
package load

import (
	"io/fs"

	"github.com/zxgac/zxgac/internal/base/progress"
	"github.com/zxgac/zxgac/roms"
)

// Env is all that loading may use.
type Env struct {
	// FS holds the files that are opened by name. If it is nil there are none.
	FS fs.FS
	// ROMs must not be nil.
	ROMs     ROMs
	Progress progress.Func
}

// ROMs is a source of ROMs. It is asked only when one is needed.
type ROMs interface {
	// Main returns the ROM for BASIC and for Spectrum software in general.
	Main() (roms.ROM, error)
	// ForGames returns the ROM for a GAC game, which needs no BASIC.
	ForGames() (roms.ROM, error)
	// Installed lists any others that a snapshot may have been taken on.
	Installed() []roms.ROM
}

// OnlyROM returns a source that has one ROM.
func OnlyROM(rom roms.ROM) ROMs { return onlyROM{rom} }

// OnlyFirmware returns a source that has only the project's own firmware.
func OnlyFirmware() ROMs { return OnlyROM(roms.Firmware()) }

type onlyROM struct{ rom roms.ROM }

func (o onlyROM) Main() (roms.ROM, error)     { return o.rom, nil }
func (o onlyROM) ForGames() (roms.ROM, error) { return o.rom, nil }
func (o onlyROM) Installed() []roms.ROM       { return nil }

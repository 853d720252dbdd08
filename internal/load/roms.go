package load

import (
	"sync"

	"github.com/zxgac/zxgac/roms"
)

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

// FindROMs returns the ROMs of this computer, or the one that is named as for roms.Find. Each is read once at most,
// and only when it is asked for.
func FindROMs(name string) ROMs {
	found := installedROMs{main: sync.OnceValues(func() (roms.ROM, error) { return roms.Find(name) })}
	found.forGames = sync.OnceValues(func() (roms.ROM, error) {
		if name != "" {
			return found.main() // it may come down a pipe
		}
		return roms.FindForGame("")
	})
	return found
}

type installedROMs struct {
	main, forGames func() (roms.ROM, error)
}

func (r installedROMs) Main() (roms.ROM, error)     { return r.main() }
func (r installedROMs) ForGames() (roms.ROM, error) { return r.forGames() }
func (r installedROMs) Installed() []roms.ROM       { return roms.Search() }

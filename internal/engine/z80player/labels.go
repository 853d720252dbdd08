package z80player

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/zxgac/zxgac/gac"
)

// symbols is the assembler's list, with lines such as "turn EQU 08597H".
//
//go:embed player.sym
var symbols string

// Labels returns the names of the routines and tables of the player in memory, by address.
// It returns nil for another engine, and for another build of the player.
func Labels(mem *gac.Memory) map[uint16]string {
	built := new(gac.Memory)
	Install(built)
	for index := range uint16(fontEntry + 1) {
		if !Is(mem) || entry(mem, index) != entry(built, index) {
			return nil
		}
	}
	labels := map[uint16]string{}
	for line := range strings.Lines(symbols) {
		var name string
		var address uint16
		_, err := fmt.Sscanf(line, "%s EQU %XH", &name, &address)
		// Local labels are listed as numbers, and constants share the entry's address.
		if err == nil && name[0] > '9' && address > gac.EntryAddress && int(address) < markAddress {
			labels[address] = name
		}
	}
	labels[gac.EntryAddress] = "entry"
	return labels
}

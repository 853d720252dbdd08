package snapshot

import (
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/zxgac/zxgac/internal/base/binread"
	"github.com/zxgac/zxgac/internal/base/memmap"
)

// maxROMs is the most ROMs of 16K that a model has.
const maxROMs = 4

// szxROM is a ROM block or a cartridge. It is unpacked only if no later block replaces it.
type szxROM struct {
	data   []byte
	packed bool
	offset int
}

// image returns the 16K that a model has at address 0 in 48K mode, or nil if there was no block.
func (r szxROM) image(m memory) (*[memmap.ROMSize]byte, error) {
	if r.offset == 0 {
		return nil, nil
	}
	data := r.data
	if r.packed {
		data, _ = binread.Inflate(data, maxROMs*pageSize)
	}
	basic := map[memory]int{memory128K: 1, memoryPlus3: 3}[m] * pageSize
	if len(data) < basic+pageSize || m < memory128K && len(data) != pageSize {
		return nil, malformed(r.offset, "the SZX's ROM does not unpack to %dK", (basic+pageSize)>>10)
	}
	return new([memmap.ROMSize]byte(data[basic:])), nil
}

func (e Encoder) szxROMBlock(rom *[memmap.ROMSize]byte) []byte {
	flags, data := e.pack(rom[:])
	return append(binread.Append([]byte{flags, 0}, 4, len(rom)), data...)
}

// checkROM refuses a format that would lose a snapshot's ROM. Sinclair's is what a file without one stands for.
func checkROM(s *Snapshot, format Format) error {
	if s.ROM == nil || format != SNA && format != Z80 {
		return nil
	}
	if sum := sha1.Sum(s.ROM[:]); hex.EncodeToString(sum[:]) == memmap.SinclairSHA1 {
		return nil
	}
	return fmt.Errorf("a .%s cannot hold the snapshot's own ROM; use .szx", strings.ToLower(string(format)))
}

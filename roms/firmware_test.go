package roms_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/roms"
)

// A snapshot can stand anywhere in the first firmware, so none of its code may move.
func TestFirstFirmwareIsStillInPlace(t *testing.T) {
	first, err := roms.Load("testdata/first-firmware.rom.gz")
	require.NoError(t, err)
	require.Equal(t, roms.Builtin, first.Kind)

	const firstUnused, lastUnused = 0x30d2, 0x386d
	var changed []int
	for address, value := range roms.Firmware().Data {
		if value != first.Data[address] && (address < firstUnused || address > lastUnused) {
			changed = append(changed, address)
		}
	}
	require.Equal(t, []int{0x09f5, 0x09f6, 0x0a88, 0x0a89, 0x1602, 0x1603}, changed, "only the targets of three entry points")
}

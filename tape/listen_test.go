package tape

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Whatever the timings, a recording gives either the very bytes that were saved or its pulses. Timings
// close to the ROM's must give the bytes, and bits far from the ROM's the pulses.
func TestRecordingsAreReadRightOrLeftAsPulses(t *testing.T) {
	random := rand.New(rand.NewPCG(48, 1982))
	within := func(length, percent int) uint16 {
		return uint16(length * (100 - percent + random.IntN(2*percent+1)) / 100)
	}
	var read, left int
	for range 600 {
		spread := []int{3, 15, 60}[random.IntN(3)]
		pilot := within(romPilot, min(spread, 25))
		sync1, sync2 := within(romSync1, spread), within(romSync2, spread)
		zero := within(romZero, spread)
		one := within(2*int(zero), min(spread, 15))
		if spread == 60 && random.IntN(2) == 0 {
			one = zero + uint16(100+random.IntN(romZero))
		}
		pilots := []uint16{300, 600, 600, romDataPilot, romHeaderPilot}[random.IntN(5)]
		payload := make([]byte, 1+random.IntN(30))
		mask := []byte{0, 0x11, 0xFF, 0xFF}[random.IntN(4)]
		for i := range payload {
			payload[i] = byte(random.Uint32()) & mask
		}
		data := NewBlock(FlagData, payload).Data()
		name := fmt.Sprintf("%d pilots of %d, sync %d and %d, bits %d and %d, data %X", pilots, pilot, sync1, sync2, zero, one, data)
		turbo := slices.Concat(words(idTurbo, pilot, sync1, sync2, zero, one, pilots), bitsTail(8, 200, data...))
		recording := decode(t, encode(t, EncodeWAV, decode(t, tzxFile(turbo))))
		recovered := recording.Recover()
		if got := contents(recovered); got != nil {
			read++
			require.Equal(t, [][]byte{data}, got, name)
			require.InEpsilon(t, romZero, int(zero), 0.25, name)
		} else {
			left++
			require.NotEqual(t, 3, spread, name)
			require.Same(t, recording, recovered, name)
		}
	}
	assert.Greater(t, read, 200)
	assert.Greater(t, left, 100)
}

func TestOneBitLengthIsNotEvidence(t *testing.T) {
	heardAs := func(blocks ...[]byte) [][]byte {
		return contents(decode(t, encode(t, EncodeWAV, decode(t, tzxFile(blocks...)))).Recover())
	}
	turbo := func(zero, one uint16, data ...byte) []byte {
		return slices.Concat(words(idTurbo, romPilot, romSync1, romSync2, zero, one, romHeaderPilot), bitsTail(8, 200, data...))
	}
	assert.Empty(t, heardAs(turbo(564, 1128, 0xFF, 0x0F, 0xF0)), "on either side of the ROM's zeros")
	assert.Empty(t, heardAs(turbo(romZero-30, romZero+30, 0xFF, 1, 0xFE)), "both like the ROM's zeros")
	assert.Empty(t, heardAs(turbo(romOne-60, romOne+60, 0xFF, 1, 2, 0xFC)), "both like the ROM's ones")

	fast := slices.Concat(words(idTurbo, romPilot, romSync1, romSync2, romZero/2, romZero, romDataPilot), bitsTail(8, 200, 0xFF, 0xFF))
	assert.Empty(t, heardAs(fast), "ones as long as the ROM's zeros")

	header := Header{Type: Code, Name: "ones", Length: 2}.Block().Data()
	ones := []byte{0xFF, 0xFF, 0xFF, 0xFF}
	worn := cassette{speed: 1, wow: 0.05, volume: 0.4, hiss: 0.03, treble: 5000, bass: 100}
	sound := worn.record(decode(t, tzxFile(standard(500, header...), standard(500, ones...))), 11025)
	recording := decode(t, wavFile(wavFormat{11025, 1, 2, false}, wavPCM, sound))
	assert.Equal(t, [][]byte{header, ones}, contents(recording.Recover()), "a header bears them out")
	assert.Equal(t, [][]byte{{0, 0, 0}, ones}, heardAs(standard(500, 0, 0, 0), standard(500, ones...)), "exactly as the ROM saves them")
}

func TestHasFileHearsAHeaderWithASlowPilotTone(t *testing.T) {
	header := Header{Type: Program, Name: "slow"}.Block().Data()
	slow := slices.Concat(words(idTurbo, 3100, romSync1, romSync2, romZero, romOne, 3000), bitsTail(8, 500, header...))
	recording := decode(t, encode(t, EncodeWAV, decode(t, tzxFile(slow)))).Recover()
	assert.Empty(t, contents(recording))
	assert.True(t, recording.HasFile(Program))
	assert.False(t, recording.HasFile(Code))
}

package spectrum_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
)

// awkwardInstructions are those that decide where a recorded frame ends, and some that show a mistake.
var awkwardInstructions = [][]byte{
	{0xfb}, {0xf3}, {0xfb, 0x76}, {0xdd}, {0xed, 0x57}, {0xed, 0x5f}, {0xdb, 0xfe}, {0xdb, 0xff}, {0x86, 0x77}, {0x03},
}

func TestRecordingReplaysToTheSameMachine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var code []byte
		for _, instruction := range rapid.SliceOfN(rapid.SampledFrom(awkwardInstructions), 1, 12).Draw(t, "loop") {
			code = append(code, instruction...)
		}
		m := bare(early, append(code, 0x00, 0xc3, 0x00, 0x80)...)
		registers := m.Registers()
		registers.HL, registers.SP, registers.IM = 0xa000, 0x9000, 1
		m.SetRegisters(registers)
		// PUSH AF; POP DE; ADD IX,DE; RET
		copy(m.Memory()[0x38:], []byte{0xf5, 0xd1, 0xdd, 0x19, 0xc9})
		var earlier spectrum.Checkpoint
		m.Save(&earlier)

		var frames []spectrum.RecordedFrame
		stop := m.Record(func(frame spectrum.RecordedFrame) { frames = append(frames, frame) })
		changes := []func(){
			func() { m.RunFrames(2) },
			m.Step,
			func() { m.SetKeys(ula.Keys(len(frames))) },
			func() { m.Memory()[0xa000]++ },
			func() { m.Save(&earlier) },
			func() { m.Rewind(&earlier) },
		}
		for _, i := range rapid.SliceOfN(rapid.IntRange(0, len(changes)-1), 0, 10).Draw(t, "changes") {
			changes[i]()
		}
		stop()

		player := spectrum.New(roms.Firmware(), early)
		player.Restore(frames[0].Start)
		player.Replay(frames)
		player.RunFrames(len(frames))
		playing, err := player.Replaying()
		require.NoError(t, err)
		require.False(t, playing)
		want := m.Registers()
		want.AfterLoadIR = player.Registers().AfterLoadIR // no snapshot holds it
		require.Equal(t, want, player.Registers())
		require.True(t, *m.Memory() == *player.Memory(), "memory differs")
	})
}

func TestRecordingTakesASnapshotOnlyAfterAChangeFromOutside(t *testing.T) {
	m := bare(early, 0xdb, 0xfe, 0x80, 0x47, 0x18, 0xfa) // IN A,(FE); ADD A,B; LD B,A; JR 8000
	var starts []int
	count := 0
	stop := m.Record(func(frame spectrum.RecordedFrame) {
		if frame.Start != nil {
			starts = append(starts, count)
		}
		count++
	})
	m.RunFrames(3)
	m.SetKeys(1)
	m.Clone().RunFrames(3)
	m.RunFrames(2)
	m.Poke(50000, 1)
	m.RunFrames(5)
	stop()
	m.RunFrames(2)
	stop()
	require.Equal(t, []int{0, 5}, starts)
	require.Equal(t, 10, count)
}

func BenchmarkRecording(b *testing.B) {
	for _, name := range []string{"off", "on"} {
		b.Run(name, func(b *testing.B) {
			m := bare(early, 0xdb, 0xfe, 0x80, 0x47, 0x18, 0xfa)
			if name == "on" {
				m.Record(func(spectrum.RecordedFrame) {})
			}
			for b.Loop() {
				m.RunFrame()
			}
		})
	}
}

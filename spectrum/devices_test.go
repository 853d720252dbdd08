package spectrum_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/base/sysvar"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
)

// playingAndPrinting returns a machine on the firmware that sounds all three channels while it prints without end.
func playingAndPrinting() *spectrum.Machine {
	code := setAY(0, 77, 2, 200, 3, 1, 6, 5, 7, 0x1c, 8, 15, 9, 0x10, 10, 12, 11, 90, 13, 0x0e)
	code = append(code, 0x3e, 3, 0xcd, 0x01, 0x16)   // open stream 3
	code = append(code, 0x3e, 'Z', 0xd7, 0x18, 0xfb) // LD A,'Z'; RST 10; JR back
	return onFirmware(spectrum.Options{AY: true, Printer: true, KeyJoystick: spectrum.Cursor}, code...)
}

// onFirmware returns a machine that has its variables and a printer channel, and is about to run some code at 8000.
func onFirmware(options spectrum.Options, code ...byte) *spectrum.Machine {
	m := spectrum.New(roms.Firmware(), options)
	m.RunFrames(20)
	const streamThree, thirdChannel = 0x5c1c, 10
	copy(m.Memory()[m.Word(sysvar.Chans)+thirdChannel:], []byte{0xf4, 0x09, 0, 0, 'P'})
	m.SetWord(streamThree, thirdChannel+1)
	copy(m.Memory()[0x8000:], code)
	registers := m.Registers()
	registers.PC, registers.Halted = 0x8000, false
	m.SetRegisters(registers)
	return m
}

func throughSZX(t *testing.T, m *spectrum.Machine) *spectrum.Machine {
	var file bytes.Buffer
	require.NoError(t, snapshot.Encode(&file, m.Snapshot(), snapshot.SZX))
	decoded, err := snapshot.Decode(&file)
	require.NoError(t, err)
	restored := spectrum.New(roms.Firmware(), early)
	restored.Restore(decoded)
	return restored
}

func TestCopiesPlayAndPrintAlike(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	m := playingAndPrinting()
	for range 20 {
		for range random.IntN(30_000) {
			m.Step()
		}
		m.TearOff()
		var checkpoint spectrum.Checkpoint
		m.Save(&checkpoint)
		rewound := spectrum.New(roms.Firmware(), early)
		rewound.Rewind(&checkpoint)
		copies := map[string]*spectrum.Machine{"clone": m.Clone(), "checkpoint": rewound, ".szx": throughSZX(t, m)}

		// A file has none of the sound from the earlier part of its frame.
		m.RunFrame()
		sound := listen(m, 8)
		m.SetSound(false)
		require.NotZero(t, m.Printout().Lines())
		for name, copied := range copies {
			require.Equal(t, m.Options(), copied.Options(), name)
			copied.RunFrame()
			require.True(t, slices.Equal(sound, listen(copied, 8)), name)
			require.Equal(t, m.Printout().Image(), copied.Printout().Image(), name)
			require.Equal(t, m.Printout().Text(), copied.Printout().Text(), name)
			requireSameState(t, m, copied)
		}
	}
}

func TestListeningDoesNotChangeTheAY(t *testing.T) {
	heard, unheard := playingAndPrinting(), playingAndPrinting()
	listen(heard, 30)
	unheard.RunFrames(30)
	require.Equal(t, heard.Snapshot(), unheard.Snapshot())
}

func TestRewindingTakesPrintingBack(t *testing.T) {
	m := playingAndPrinting()
	m.RunFrames(30)
	var checkpoint spectrum.Checkpoint
	m.Save(&checkpoint)
	before := m.Printout()
	m.RunFrames(30)
	after := m.Printout()
	require.Greater(t, after.Lines(), before.Lines())
	require.Greater(t, len(after.Text()), len(before.Text()))
	m.Rewind(&checkpoint)
	require.Equal(t, before, m.Printout())
	m.RunFrames(30)
	require.Equal(t, after.Text(), m.Printout().Text())
}

// The file holds playingAndPrinting after 30 frames, with its ROM and version 1 of the devices' state.
func TestStoredDevicesCarryOn(t *testing.T) {
	stored, err := snapshot.Decode(openTestdata(t, "devices-1.szx"))
	require.NoError(t, err)
	m := spectrum.New(roms.Firmware(), early)
	m.Restore(stored)
	want := playingAndPrinting()
	want.RunFrames(30)
	want.TearOff()
	require.Equal(t, want.Options(), m.Options())
	require.Equal(t, listen(want, 10), listen(m, 10))
	require.Equal(t, want.Printout().Image(), m.Printout().Image())
}

func TestPrintingGoesOnFromAFileWithNoStylus(t *testing.T) {
	m := playingAndPrinting()
	m.RunFrames(30)
	s := m.Snapshot()
	s.DeviceState = ""
	m.Restore(s)
	m.TearOff()
	m.RunFrames(50)
	require.Greater(t, m.Printout().Lines(), 16)
}

func FuzzDeviceState(f *testing.F) {
	m := playingAndPrinting()
	m.RunFrames(30)
	s := m.Snapshot()
	f.Add(s.DeviceState)
	f.Add(string(bytes.Repeat([]byte{0xff}, len(s.DeviceState))))
	f.Fuzz(func(t *testing.T, state string) {
		s.DeviceState = state
		m.Restore(s)
		m.TearOff()
		listen(m, 2)
		require.Less(t, m.Printout().Lines(), 5)
	})
}

func TestPrinterTiming(t *testing.T) {
	for value, dotLength := range map[byte]int{0x80: 220, 0x82: 440} {
		m := bare(spectrum.Options{Printer: true}, 0x3e, value, 0xd3, 0xfb, halt) // the stylus stays on
		m.RunFrames(200)
		// A line is done after 320 of its 384 dots.
		require.Equal(t, (200*ula.FrameLength/dotLength+64)/384, m.Printout().Lines())
		require.NotContains(t, m.Printout().Image().Pix, uint8(0))
	}
}

func TestPrinterAnswersOnlyWhenPluggedIn(t *testing.T) {
	for printer, want := range map[bool]uint16{false: 0xff, true: 0x3e} {
		m := bare(spectrum.Options{Printer: printer}, 0xdb, 0xfb, halt)
		m.RunFrame()
		require.Equal(t, want, m.Registers().AF>>8)
	}
}

func TestCopyPrintsEveryDotOfTheScreen(t *testing.T) {
	u := newUser(t, sinclair(t, spectrum.Options{Printer: true}))
	u.until("1982")
	u.enter("FOR i=1 TO 40: PLOT RND*255,RND*175: PLOT 255,i: PLOT 0,i*2: NEXT i: CIRCLE 127,87,87: COPY\n")
	u.until("0 OK")
	paper := u.Printout().Image()
	require.Equal(t, 176, u.Printout().Lines())
	for y := range 176 {
		for x := range 256 {
			require.Equal(t, u.Screen()[ula.PixelRow(y)+x/8]>>(7-x%8)&1, paper.ColorIndexAt(x, y), "%d,%d", x, y)
		}
	}
}

func TestKeyJoysticks(t *testing.T) {
	switches := []spectrum.Joystick{
		spectrum.JoystickLeft, spectrum.JoystickRight, spectrum.JoystickUp, spectrum.JoystickDown, spectrum.JoystickFire,
	}
	// halfRows reads the keys 1 to 5 into D, and 6 to 0 into A.
	halfRows := func(kind spectrum.KeyJoystick, joystick spectrum.Joystick, keys ula.Keys) [2]uint16 {
		m := bare(spectrum.Options{KeyJoystick: kind}, 0x01, 0xfe, 0xf7, 0xed, 0x50, 0x3e, 0xef, 0xdb, 0xfe, halt)
		m.SetJoystick(joystick)
		m.SetKeys(keys)
		m.RunFrame()
		return [2]uint16{m.Registers().DE, m.Registers().AF >> 8}
	}
	for kind, keys := range map[spectrum.KeyJoystick]string{spectrum.Sinclair1: "67980", spectrum.Sinclair2: "12435", spectrum.Cursor: "58760"} {
		for i, key := range keys {
			require.Equal(t, halfRows(spectrum.NoKeyJoystick, switches[i], ula.KeysFor(key)), halfRows(kind, switches[i], 0), "%c of %s", key, keys)
		}
	}
}

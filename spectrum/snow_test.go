package spectrum_test

import (
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
	"github.com/zxgac/zxgac/z80"
)

func openTestdata(t *testing.T, name string) *os.File {
	file, err := os.Open("testdata/" + name)
	require.NoError(t, err)
	t.Cleanup(func() { _ = file.Close() })
	return file
}

func TestSnowLadders(t *testing.T) {
	program, err := snapshot.Decode(openTestdata(t, "snow-ladders.szx"))
	require.NoError(t, err)
	want, err := png.Decode(openTestdata(t, "snow-ladders-model.png"))
	require.NoError(t, err)
	m := bare(early)
	m.Restore(program)
	m.SetVideo(true)
	m.RunFrames(5)
	require.Zero(t, differingPixels(want, m.Image(), wholePicture))

	m.SetOptions(spectrum.Options{NoSnow: true})
	m.RunFrames(2)
	require.NotZero(t, differingPixels(want, m.Image(), wholePicture))
}

// snowByRule draws a frame from the times of its fetches, with a screen that does not change.
func snowByRule(m *spectrum.Machine) *image.Paletted {
	screen := *m.Screen()
	picture := ula.Picture(&screen, 0)
	r := m.Registers().R
	defer m.Watch(0, 0xffff, z80.Fetch, func(fetch z80.Cycle) {
		low := int(r & 0x7f)
		r++
		d := fetch.T - 14334 - int(m.Options().Timing)
		y, pair := d/224, d%224/8
		if d < 0 || y >= 192 || pair >= 16 {
			return
		}
		cells := picture.Pix[picture.PixOffset(ula.PaperLeft+16*pair, ula.PaperTop+y):]
		switch d % 8 {
		case 0:
			var spoilt ula.Screen
			spoilt[0] = screen[ula.PixelRow(y)&^0x7f|low]
			spoilt[6144] = screen[(6144+y/8*32)&^0x7f|low]
			copy(cells[:8], ula.Picture(&spoilt, 0).Pix[picture.PixOffset(ula.PaperLeft, ula.PaperTop):])
		case 2:
			copy(cells[8:16], cells)
		}
	})()
	m.RunFrame()
	return picture
}

// Each program would be run by one of the CPU's short cuts, which must not hide any fetch.
func TestSnowFollowsEveryFetch(t *testing.T) {
	for name, code := range map[string][]byte{
		"halt":      {0x03, 0x76},
		"idle loop": {0xdd, 0x7e, 0x00, 0xcb, 0x47, 0x00, 0x18, 0xf8},
		"ldir":      {0x21, 0x00, 0x90, 0x11, 0x00, 0xa0, 0x01, 0x00, 0x10, 0xed, 0xb0},
	} {
		for _, options := range []spectrum.Options{early, late} {
			m := bare(options, code...)
			_, _ = rand.NewChaCha8([32]byte{}).Read(m.Screen()[:])
			m.SetRegisters(z80.State{PC: 0x8000, I: 0x7f, R: 0xf0})
			if name == "halt" && options == late {
				m.Memory()[0x8000] = 0xc0 // RET NZ, which takes an odd time
				m.SetRegisters(z80.State{PC: 0x8000, I: 0x40, AF: z80.FlagZ})
			}
			plain := m.Clone()
			want := snowByRule(m.Clone())
			m.SetVideo(true)
			m.RunFrame()
			require.True(t, samePicture(want, m.Image(), wholePicture), name)
			require.False(t, samePicture(ula.Picture(m.Screen(), 0), m.Image(), wholePicture), name)

			plain.RunFrame()
			require.Equal(t, plain.Snapshot(), m.Snapshot(), "%s: snow changed the machine", name)
		}
	}
}

func TestSnowComesAndGoesWithI(t *testing.T) {
	for i, snows := range map[byte]bool{0x3f: false, 0x40: true, 0x7f: true, 0x80: false, 0xc0: false} {
		m := bare(early, 0x3e, i, 0xed, 0x47, 0x3e, i, 0x18, 0xfc) // LD A,i; LD I,A; a loop
		_, _ = rand.NewChaCha8([32]byte{}).Read(m.Screen()[:])
		clean := ula.Picture(m.Screen(), 0)
		require.Equal(t, snows, !samePicture(clean, m.Screenshot(), wholePicture), "I is %02X", i)

		m.SetVideo(true)
		m.RunFrame()
		m.SetRegisters(z80.State{PC: 0x8004, I: 0x3f})
		m.RunFrame()
		require.True(t, samePicture(clean, m.Image(), wholePicture), "after I was %02X", i)
	}
}

func TestWatchRefresh(t *testing.T) {
	m := bare(early)
	m.SetRegisters(z80.State{PC: 0x8000, I: 0x12})
	var seen []z80.Cycle
	remove := m.Watch(0x1202, 0x1203, z80.Refresh, func(cycle z80.Cycle) { seen = append(seen, cycle) })
	for range 5 {
		m.Step()
	}
	remove()
	m.RunFrame()
	require.Equal(t, []z80.Cycle{{Kind: z80.Refresh, Address: 0x1202, T: 8}, {Kind: z80.Refresh, Address: 0x1203, T: 12}}, seen)
}

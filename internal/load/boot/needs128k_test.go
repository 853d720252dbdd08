package boot_test

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/load/boot"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
	"github.com/zxgac/zxgac/z80"
)

func watch(m *spectrum.Machine) *[]string {
	warnings := new([]string)
	boot.WatchFor128K(m, func(warning string) { *warnings = append(*warnings, warning) })
	return warnings
}

func TestPagingAndThenACrash(t *testing.T) {
	page := func(value byte) []byte { return []byte{0x01, 0xfd, 0x7f, 0x3e, value, 0xed, 0x79} } // LD BC,7FFD; LD A,value; OUT (C),A
	var (
		probe = slices.Concat(page(17), page(16))
		reset = []byte{0xc7}
		halt  = []byte{0x76}
		spin  = []byte{0x18, 0xfe}
		loop  = []byte{0x00, 0x18, 0xfd}
		// play reads the keyboard for about 100 frames.
		play = []byte{0x16, 0x02, 0xdb, 0xfe, 0x2b, 0x7c, 0xb5, 0x20, 0xf9, 0x15, 0x20, 0xf6}
	)
	for name, test := range map[string]struct {
		code [][]byte
		want string
	}{
		"reset":                  {[][]byte{page(19), reset}, "(OUT 32765,19) and then reset the machine"},
		"the other ROM":          {[][]byte{page(0), reset}, "(OUT 32765,0) and then reset the machine"},
		"halt":                   {[][]byte{page(17), halt}, "and then hung"},
		"spin":                   {[][]byte{page(17), spin}, "and then hung"},
		"loop":                   {[][]byte{probe, loop}, "and then hung"},
		"a bank in use":          {[][]byte{page(20), play, page(16), play, reset}, "(OUT 32765,20) and then reset"},
		"a probe that gives up":  {[][]byte{probe, reset}, "and then reset"},
		"a probe, then the game": {[][]byte{probe, play, reset}, ""},
		"locking into 48K mode":  {[][]byte{page(48), reset}, ""},
		"no paging":              {[][]byte{halt}, ""},
	} {
		m := spectrum.New(roms.ROM{Data: &[roms.Size]byte{0x76}}, spectrum.Options{})
		copy(m.Memory()[0x8000:], slices.Concat(test.code...))
		m.SetRegisters(z80.State{PC: 0x8000, SP: 0xff00})
		warnings := watch(m)
		m.RunFrames(400)
		if test.want == "" {
			assert.Empty(t, *warnings, name)
		} else if assert.Len(t, *warnings, 1, name) {
			assert.Contains(t, (*warnings)[0], test.want, name)
		}
	}
}

// Each program in the corpus runs for a minute, with some keys pressed.
func TestOnly128KSoftwareInTheCorpusIsWarnedOf(t *testing.T) {
	if os.Getenv("ZXGAC_LONG") == "" {
		t.Skip("set ZXGAC_LONG=1 to run every program in the corpus")
	}
	options := host.Options{ROM: corpus.Path(t, "roms/48.rom")}
	var ran int
	var warned []string
	require.NoError(t, fs.WalkDir(os.DirFS(corpus.Path(t, ".")), ".", func(name string, _ fs.DirEntry, err error) error {
		if !slices.Contains([]string{".tap", ".tzx", ".pzx", ".csw", ".sna", ".z80", ".szx"}, files.Ext(name)) {
			return err
		}
		started, refusal := host.StartOrSwitchOn(t.Context(), corpus.Path(t, name), options)
		if refusal != nil {
			t.Log(refusal)
			return err
		}
		ran++
		warnings := watch(started.Machine)
		require.NoError(t, started.Finish(t.Context(), nil))
		for _, keys := range []ula.Keys{0, ula.Enter, 0, ula.Space, 0, 0} {
			started.Machine.SetKeys(keys)
			started.Machine.RunFrames(500)
		}
		if len(*warnings) > 0 {
			t.Logf("%s: %s", name, strings.Join(*warnings, "; "))
			warned = append(warned, name)
		}
		return err
	}))
	t.Logf("ran %d programs", ran)
	assert.Equal(t, []string{"extra/tapes/bionic-commandos.tzx"}, warned)
}

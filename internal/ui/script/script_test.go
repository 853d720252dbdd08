package script

import (
	"context"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/load/boot"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/spectrum"
)

func blankRunner(ctx context.Context, out io.Writer) *Runner {
	session := &boot.Started{Machine: spectrum.New(roms.ROM{Data: new([roms.Size]byte)}, spectrum.Options{})}
	return NewRunner(ctx, session, Options{Out: out, Notes: io.Discard, Limit: 10})
}

func TestScriptsReadTheSameHoweverTheyAreSaved(t *testing.T) {
	for name, script := range map[string]string{
		"clean":    "poke 40000 1 2\npeek 40000 2\n",
		"windows":  "\ufeffpoke 40000 1 2\r\n\r\npeek 40000 2",
		"typed":    "  # set up\n\tPOKE\t0x9C40, 1,2  \nPeek  040000 2\n",
		"old mac":  "poke 40000 1 2\rpeek 40000 2\r",
		"no-break": "poke\u00a040000 1 2\npeek 40000\u00a02\n",
	} {
		path := filepath.Join(t.TempDir(), "script")
		require.NoError(t, disk.Write(path, []byte(script)))
		steps, err := gather([]Source{{Text: path, IsFile: true}})
		require.NoError(t, err, name)
		var out strings.Builder
		require.NoError(t, blankRunner(t.Context(), &out).Run(steps, 0), name)
		require.Equal(t, "1 2\n", out.String(), name)
	}
}

func TestWaitRunsExactlyThatManyFrames(t *testing.T) {
	steps, err := parseScript("s", "wait 3\nwait 0")
	require.NoError(t, err)
	r := blankRunner(t.Context(), io.Discard)
	require.NoError(t, r.Run(steps, 4))
	require.EqualValues(t, 7, r.machine.Frames())
}

func TestALongWaitStopsOnCtrlC(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	r := blankRunner(ctx, io.Discard)
	r.machine.OnFrame(cancel)
	require.ErrorIs(t, r.Run(nil, MostFrames), context.Canceled)
}

func FuzzParseScript(f *testing.F) {
	f.Add("wait 5\nuntil x\ntype a\\n\nkey CAPS+1\npoke 1,2\npeek 65535\npokes 1=2 a\njoystick up\nseek 1\nreach 0x10\nsave a.z80\ntext")
	f.Fuzz(func(t *testing.T, script string) {
		steps, err := parseScript("s", script)
		if err != nil {
			require.True(t, strings.HasPrefix(err.Error(), "s:"), err)
			require.NotContains(t, err.Error(), "\n")
		}
		for _, step := range steps {
			require.NotNil(t, step.do)
		}
	})
}

func TestOnlyTypeKeepsWhiteSpaceAtItsEnd(t *testing.T) {
	for line, want := range map[string]string{
		" wait  5 \n": "5", "type get ": "get ", "TYPE\t look\n": "look\n", "type  ": " ", "type \n": "\n", "type ": "", "type": "",
	} {
		_, argument := split(line)
		require.Equal(t, want, argument, "%q", line)
	}
}

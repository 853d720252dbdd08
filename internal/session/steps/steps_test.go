package steps

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/load/boot"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/session/symbols"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/spectrum"
)

// noFiles lets steps be parsed, and run as long as they use no file.
type noFiles struct{ Files }

func (noFiles) CheckOutput(string, media.Kind) error { return nil }
func (noFiles) ExpectInput(string)                   {}
func (noFiles) AddBlock([]byte)                      {}
func (noFiles) Flush() (string, error)               { return "", nil }

// noDebugger lets assert and set be parsed.
type noDebugger struct{ Debugger }

func (noDebugger) Check(string) error { return nil }

var testParser = Parser{Files: noFiles{}, Symbols: new(symbols.Table), Debugger: noDebugger{}}

func blankRunner(ctx context.Context, out io.Writer) *Runner {
	started := &boot.Started{Machine: spectrum.New(roms.ROM{Data: new([roms.Size]byte)}, spectrum.Options{})}
	return NewRunner(ctx, started, Options{Out: out, Notes: io.Discard, Limit: 10, Files: noFiles{}})
}

func TestWaitRunsExactlyThatManyFrames(t *testing.T) {
	steps, err := testParser.ParseScript("s", "wait 3\nwait 0")
	require.NoError(t, err)
	r := blankRunner(t.Context(), io.Discard)
	require.NoError(t, r.Run(steps, 4))
	require.EqualValues(t, 7, r.machine.Frames())
}

func TestALongWaitStopsOnCtrlC(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	r := blankRunner(ctx, io.Discard)
	r.machine.OnFrame(cancel)
	require.ErrorIs(t, r.Run(nil, MaxFrames), context.Canceled)
}

func FuzzParseScript(f *testing.F) {
	f.Add("wait 5\nuntil x\ntype a\\n\nkey CAPS+1\npoke 1,2\npeek 65535\npokes 1=2 a\njoystick up\nseek 1\nreach 0x10\nsave a.z80\ntext")
	f.Add("hold q+p\nrelease\nload a b.bin $8000\ncompare a.png b.png\npoke LAST_K+1 ',' %101\nassert a\nset a 1")
	f.Fuzz(func(t *testing.T, script string) {
		steps, err := testParser.ParseScript("s", script)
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

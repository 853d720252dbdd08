package script

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/load/boot"
	"github.com/zxgac/zxgac/internal/session/steps"
	"github.com/zxgac/zxgac/internal/session/symbols"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/spectrum"
)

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
		files := new(host.StepFiles)
		parsed, err := gather(steps.Parser{Files: files, Symbols: new(symbols.Table)}, []Source{{Text: path, IsFile: true}})
		require.NoError(t, err, name)
		var out strings.Builder
		blank := &boot.Started{Machine: spectrum.New(roms.ROM{Data: new([roms.Size]byte)}, spectrum.Options{})}
		runner := steps.NewRunner(t.Context(), blank, steps.Options{Out: &out, Notes: io.Discard, Limit: 10, Files: files})
		require.NoError(t, runner.Run(parsed, 0), name)
		require.Equal(t, "1 2\n", out.String(), name)
	}
}

package solve

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The search must stay small enough for a front end that has no emulator, no compiler and no disk.
func TestLinksNoEmulatorCompilerOrDisk(t *testing.T) {
	const module = "github.com/zxgac/zxgac/"
	const format = `{{if not .Standard}}{{.ImportPath}} {{join .Imports " "}}{{end}}`
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", format, ".").Output()
	require.NoError(t, err)
	require.Contains(t, string(out), module+"internal/engine/interp")
	forbidden := []string{
		"os", "golang.org/x/term", module + "spectrum", module + "gac/live", module + "internal/base/disk",
		module + "internal/load", module + "internal/regress", module + "internal/source", module + "internal/ui",
	}
	for line := range strings.Lines(string(out)) {
		importer, imports, _ := strings.Cut(line, " ")
		for imported := range strings.FieldsSeq(imports) {
			for _, root := range forbidden {
				assert.False(t, strings.HasPrefix(imported+"/", root+"/"), "%s imports %s", importer, imported)
			}
		}
	}
}

package console

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/zxgac/zxgac/gac"
)

func TestAnyNameStaysInItsFolder(t *testing.T) {
	store := &saves{ctx: t.Context(), folder: t.TempDir()}
	names := rapid.OneOf(rapid.StringMatching(`[ -~]{0,10}`), rapid.SampledFrom([]string{"../up", "..", "/etc", `a\b`, "-rf", "NUL"}))
	rapid.Check(t, func(t *rapid.T) {
		name := strings.TrimRight(names.Draw(t, "name"), " ")
		var state gac.State
		state.SetRoom(rapid.Uint16().Draw(t, "room"))
		require.NoError(t, store.Save(name, state))
		require.Equal(t, store.folder, filepath.Dir(store.latest))
		for _, wanted := range []string{name, ""} {
			loaded, err := store.Load(wanted)
			require.NoError(t, err)
			require.Equal(t, state, loaded)
		}
	})
}

func TestPositionIsFoundByItsNameOnTape(t *testing.T) {
	folder := t.TempDir()
	var state gac.State
	state.SetRoom(9)
	require.NoError(t, (&saves{ctx: t.Context(), folder: folder}).Save("Cave", state))
	renamed := filepath.Join(folder, "FROM-FUSE.TAP")
	require.NoError(t, os.Rename(filepath.Join(folder, "Cave.tap"), renamed))

	later := &saves{ctx: t.Context(), folder: folder}
	for _, name := range []string{"Cave", "CAVE", ""} {
		loaded, err := later.Load(name)
		require.NoError(t, err)
		require.Equal(t, state, loaded)
	}
	_, err := later.Load("cove")
	require.ErrorContains(t, err, `no saved position named "cove"`)

	data, err := os.ReadFile(renamed)
	require.NoError(t, err)
	data[100]++
	require.NoError(t, os.WriteFile(renamed, data, 0o600))
	_, _, err = later.find("FROM-FUSE.TAP")
	require.ErrorContains(t, err, "no sound saved position")
}

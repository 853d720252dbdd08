package patching_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/session/patching"
	"github.com/zxgac/zxgac/internal/source"
)

func TestAPatchIsAFileOrAText(t *testing.T) {
	const path = "two words.adv"
	fsys := fstest.MapFS{path: {Data: []byte("\uFEFFmessage 1 \"a\\nb\"\r\nmessage 2 \"\\\"\\\\n\"\r\n")}}
	game, err := source.Compile(fsys, "game.adv", `room 1 "x"`)
	require.NoError(t, err)
	for _, argument := range []string{path, `message 1 "a\nb"\nmessage 2 "\"\\n"`} {
		patched, err := patching.FileOrText(fsys)(game, argument)
		require.NoError(t, err)
		require.Equal(t, "a\r\nb", patched.DB.Message(1).Text)
		require.Equal(t, `"\n`, patched.DB.Message(2).Text)
	}
}

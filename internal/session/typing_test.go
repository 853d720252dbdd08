package session_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/session"
	"github.com/zxgac/zxgac/internal/source"
)

func TestUndoAndAgainStandInForWordsThatTheGameLacks(t *testing.T) {
	plain, err := source.Compile(fstest.MapFS{}, "tower.adv", tower)
	require.NoError(t, err)
	withWords, err := source.Compile(fstest.MapFS{}, "tower.adv", tower+"verb 9 UNDO\nadverb 1 AGAIN\n")
	require.NoError(t, err)

	var typing session.Typing
	_, _, err = typing.Read(plain, trace.EndPrompt, "again")
	require.EqualError(t, err, "there is no command to repeat")

	const undo = "(undo)"
	for _, step := range []struct {
		ownWords   bool
		at         trace.End
		line, want string
	}{
		{false, trace.EndPrompt, "get rope", "get rope"},
		{false, trace.EndPrompt, "", ""},
		{false, trace.EndPrompt, " Undo ", undo},
		{false, trace.EndName, "undo", "undo"},
		{false, trace.EndKey, "n", "n"},
		{false, trace.EndPrompt, "AGAIN", "get rope"},
		{false, trace.EndPrompt, "again", "get rope"},
		{false, trace.EndPrompt, "undo knot", "undo knot"},
		{true, trace.EndPrompt, "undo", "undo"},
		{true, trace.EndPrompt, "again", "again"},
		{true, trace.EndOver, "undo", undo},
	} {
		g := plain
		if step.ownWords {
			g = withWords
		}
		got, undone, err := typing.Read(g, step.at, step.line)
		require.NoError(t, err)
		if undone {
			got = undo
		}
		assert.Equal(t, step.want, got, "%+v", step)
	}
}

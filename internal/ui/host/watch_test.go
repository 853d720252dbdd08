package host_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/ui/host"
)

func TestWatchFollowsIncludedFiles(t *testing.T) {
	dir := t.TempDir()
	main, included := filepath.Join(dir, "game.adv"), filepath.Join(dir, "more.adv")
	require.NoError(t, os.WriteFile(main, []byte(`include "more.adv"`), 0o600))
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	saves, seen := []string{`message 1 oops`, `message 1 "Mended"`}, []string{}
	err := host.Watch(ctx, main, host.Options{}, func(g *gamefile.Game, err error) {
		if err == nil {
			seen = append(seen, g.DB.Message(1).Text)
			stop()
			return
		}
		require.NoError(t, os.WriteFile(included, []byte(saves[len(seen)]), 0o600))
		seen = append(seen, "error")
	})
	assert.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, []string{"error", "error", "Mended"}, seen)
}

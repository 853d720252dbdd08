package host

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/source"
)

const watchInterval = 100 * time.Millisecond

// Watch opens a game, and opens it again whenever it or a file that it uses is saved, until ctx ends.
// It hands each result to use. It polls, which sees every way in which editors save and works on any file system.
func Watch(ctx context.Context, path string, options Options, use func(*gamefile.Game, error)) error {
	paths := append([]string{path}, options.With...)
	for {
		began, before := time.Now(), files.Stamps(disk.FS, paths)
		g, err := OpenGame(ctx, path, options)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		var faulty *source.Error
		var used []string
		if errors.As(err, &faulty) {
			used = faulty.Files
		} else if err == nil {
			used = g.Files
		}
		for _, name := range used {
			if !slices.Contains(paths, name) {
				paths, before = append(paths, name), append(before, stampBefore(name, began))
			}
		}
		use(g, err)
		if err := awaitChange(ctx, paths, before); err != nil {
			return err
		}
	}
}

// stampBefore is for a file that became known only as it was read. If it was saved meanwhile, it counts as changed.
func stampBefore(path string, began time.Time) files.Stamp {
	if s := files.Stamps(disk.FS, []string{path})[0]; s.Modified < began.UnixNano() {
		return s
	}
	return files.Stamp{}
}

// awaitChange returns once the files have changed and then stayed as they are for a moment.
func awaitChange(ctx context.Context, paths []string, before []files.Stamp) error {
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	for last := before; ; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-ticker.C:
		}
		now := files.Stamps(disk.FS, paths)
		if slices.Equal(now, last) && !slices.Equal(now, before) {
			return nil
		}
		last = now
	}
}

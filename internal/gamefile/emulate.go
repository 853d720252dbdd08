package gamefile

import (
	"context"

	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/tape"
)

type loaderRunner struct {
	tape     *tape.Tape
	rom      string
	contents *Contents
}

func (l *loaderRunner) run(_ context.Context, _ piece, found bool) *Game {
	if !found && l.contents.Notes == nil {
		l.contents.Notes = append(l.contents.Notes, "its loader was not run")
	}
	return nil
}

func atRest(_ context.Context, s *snapshot.Snapshot, _ string) (*snapshot.Snapshot, error) {
	rested := *s
	return &rested, nil
}

package gamefile

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/snapshot"
)

// Patch is a fragment of source text, with a name for messages.
type Patch struct{ Name, Text string }

// Patched applies patches in turn, and returns the result for Apply.
func (g *Game) Patched(ctx context.Context, patches ...Patch) (*game.Game, error) {
	patched := g.Game
	warnings := slices.Clone(g.Warnings)
	for _, p := range patches {
		var err error
		if patched, err = source.PatchContext(ctx, g.env.Progress, g.env.FS, patched, p.Name, p.Text); err != nil {
			return nil, err
		}
		warnings = append(warnings, patched.Warnings...)
		patched.Warnings = warnings
	}
	return patched, nil
}

// Apply returns the game with other contents, in the same engine and, if it has one, the same game in progress.
func (g *Game) Apply(ctx context.Context, contents *game.Game) (*Game, gac.PatchReport, error) {
	next, report, err := g.withContents(ctx, contents)
	if err != nil {
		return nil, report, err
	}
	next.dropFixedStrings()
	if loss := next.mapLoss(); loss != "" {
		next.Warn(loss)
	}
	return next, report, nil
}

// withContents is Apply for a game whose engine may yet be changed.
func (g *Game) withContents(ctx context.Context, contents *game.Game) (*Game, gac.PatchReport, error) {
	next := *g
	next.Game = contents
	next.Damage = nil
	next.own = nil
	var report gac.PatchReport
	var err error
	switch {
	case g.Memory == nil:
		var data []byte
		data, report.Repacked, err = contents.DB.Fit(gac.MaxSize)
		report.Header = gac.ReadHeader(data)
		report.Free = report.Header.Free()
	case g.Snapshot != nil:
		report, err = next.patchSnapshot(ctx)
	default:
		next.Memory, report, err = next.patchMemory(g.Memory, 0)
	}
	if err != nil {
		return nil, report, files.Named(g.Name, err)
	}
	if next.Header = report.Header; g.State != nil && next.Memory != nil {
		state := gac.ReadState(next.Memory)
		next.State = &state
	}
	return &next, report, nil
}

// patchSnapshot gives the game a new snapshot and memory, with its tables, font and strings in them.
func (g *Game) patchSnapshot(ctx context.Context) (report gac.PatchReport, err error) {
	editor := isEditor(g.Snapshot)
	g.overwrite = g.overwrite || editor
	if g.Snapshot, err = atRest(ctx, g.Snapshot, g.env.ROMs); err != nil {
		return report, err
	}
	old := memoryOf(g.Snapshot)
	if g.Memory, report, err = g.patchMemory(old, limitIn(g.Snapshot)); err != nil {
		return report, err
	}
	if editor && !sameSpareCode(old, g.Memory) {
		return report, errors.New("the editor has no room for a longer engine string: build a tape of the game, and patch that")
	}
	copy(g.Snapshot.RAM[:], g.Memory[memmap.RAM:])
	return report, nil
}

// limitIn keeps the tables off a stack or an interrupt vector that lies above them.
func limitIn(s *snapshot.Snapshot) int {
	const stackRoom = 256
	limit, end := 0, int(gac.ReadHeader(s.RAM[gac.HeaderAddress-memmap.RAM:]).End)
	if sp := int(s.CPU.SP); sp > end {
		limit = max(sp-stackRoom, end+1)
	}
	if vectors := int(s.CPU.I) << 8; s.CPU.IM == 2 && vectors > end && (limit == 0 || vectors < limit) {
		limit = vectors
	}
	return limit
}

// patchMemory returns a copy of an engine's memory with the game's tables, font and strings in it.
func (g *Game) patchMemory(old *gac.Memory, limit int) (*gac.Memory, gac.PatchReport, error) {
	mem := *old
	if font, ok := gac.FindFont(&mem); ok && g.Font == nil {
		if font > int(headerOf(&mem).End) {
			clear(mem[font : font+gac.FontSize])
		}
		binary.LittleEndian.PutUint16(mem[gac.CharsAddress:], romChars)
	}
	report, err := gac.Patch(&mem, g.DB, gac.PatchOptions{Font: g.Font, Limit: limit, Overwrite: g.overwrite})
	if err != nil {
		if _, again := gac.Patch(&mem, g.DB, gac.PatchOptions{Font: g.Font, Limit: limit, Overwrite: true}); again == nil {
			err = fmt.Errorf("%w (patch --overwrite takes that memory)", err)
		}
		return nil, report, err
	}
	if g.Snapshot == nil || !isEditor(g.Snapshot) {
		g.storeMap(&mem)
	}
	return &mem, report, engineOf(&mem).writeStrings(&mem, g.Strings)
}

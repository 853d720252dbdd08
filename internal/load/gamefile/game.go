// Package gamefile finds the GAC games in any file, and puts a game back into a tape, a snapshot or a database.
package gamefile

import (
	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/load/position"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/tape"
)

// Kind says in what form a game was found.
type Kind uint8

// The kinds.
const (
	Source   Kind = iota // source text
	Bare                 // a database by itself
	DataFile             // a database on tape, for the editor
	Runnable             // a database on tape with its engine
	InMemory             // a database in a snapshot, with the engine or the editor
	OnDisc               // a database on a BBC Micro disc, translated
)

func (k Kind) String() string {
	return [...]string{"source text", "bare database", "data file", "runnable adventure", "game in memory", "game for the BBC Micro"}[k]
}

// Game is one game from a file. Nothing in it may be changed: Apply makes another.
type Game struct {
	*game.Game
	Path string
	Kind Kind
	// Part is its place among the file's games, from 1.
	Part int
	// Label is its name on tape or disc, made safe to print, and Block the index of the tape block that holds its tables.
	Label string
	Block int
	// Header says where its tables lie, and so how large they are.
	Header gac.Header
	// Damage lists the records that could not be read.
	Damage gac.Damage

	// Memory holds the engine that came with it, if any, and system variables with which that can be started.
	Memory *gac.Memory
	// Snapshot is the machine that it was saved from. It is nil if that was no 48K, or if another engine is to run it.
	Snapshot *snapshot.Snapshot
	// State is the game in progress in a snapshot, if one has begun.
	State *gac.State
	// Positions are the saved games on its disc, which its LOAD can ask for by name.
	Positions []position.Position

	file        *media.File
	tape        *tape.Tape // that it was found on
	onTape      *tapeOrigin
	unsupported error   // why the snapshot that it came from cannot run
	runtime     *engine // the one chosen with Options.Runtime
	// own is the game as it was before Options.Runtime took its own engine away.
	own       *Game
	env       load.Env
	overwrite bool
	numbers   string // as the compiler gave them, before any patch
}

// ROMs returns the source of ROMs that the game was opened with.
func (g *Game) ROMs() load.ROMs { return g.env.ROMs }

// NewNumbers returns the text that the source's numbers file should now have, or "" if the file is up to date.
func (g *Game) NewNumbers() string { return g.numbers }

// Piped reports whether the game's file cannot be read again.
func (g *Game) Piped() bool { return g.file != nil && g.file.Piped }

// Restarted returns the game without the machine that it was saved from, so that it starts afresh.
func (g *Game) Restarted() *Game {
	restarted := *g
	restarted.Snapshot = nil
	restarted.own = nil
	return &restarted
}

// Resumable returns the game that can carry on from the file's snapshot, or nil if there is none. That is g itself,
// unless another engine was chosen: only a snapshot's own machine code can bring it to a prompt.
func (g *Game) Resumable() *Game {
	switch {
	case g.Snapshot != nil:
		return g
	case g.State != nil:
		return g.own
	}
	return nil
}

// Warn adds a warning about the game's file as a whole.
func (g *Game) Warn(message string) {
	g.Warnings = append(g.Warnings, game.Diagnostic{Pos: game.Pos{File: g.Path}, Message: message})
}

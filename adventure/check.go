package adventure

import (
	"github.com/zxgac/zxgac/internal/analysis/lint"
	"github.com/zxgac/zxgac/internal/game"
)

// Finding is one fault that can be seen without playing the game.
type Finding struct {
	// File, Line and Column say where it is. If the game is not source text, the line is one of [Game.Source].
	// Line and Column count from 1, and are 0 if unknown.
	File         string
	Line, Column int
	// Record names the part of the game, such as "room 5 condition 1". It may be empty.
	Record string
	// Kind names the check, such as "undefined-room". docs/check.md lists the kinds.
	Kind string
	// IsError marks a fault that stops the engine. Any other is probably not what the author meant.
	IsError bool
	Message string
}

// String gives the finding as zxgac check prints it.
func (f Finding) String() string {
	finding := lint.Finding{
		Pos:      game.Pos{File: f.File, Line: f.Line, Column: f.Column},
		Place:    f.Record,
		Severity: lint.Warning,
		Kind:     lint.Kind(f.Kind),
		Message:  f.Message,
	}
	if f.IsError {
		finding.Severity = lint.Error
	}
	return finding.String()
}

// Check returns the game's faults, in the order of their lines. They include what [Game.Warnings] gives.
func (g *Game) Check() []Finding {
	var findings []Finding
	for _, f := range lint.Check(g.game.Game, g.game.Damage) {
		findings = append(findings, Finding{
			File:    f.Pos.File,
			Line:    f.Pos.Line,
			Column:  f.Pos.Column,
			Record:  f.Place,
			Kind:    string(f.Kind),
			IsError: f.Severity == lint.Error,
			Message: f.Message,
		})
	}
	return findings
}

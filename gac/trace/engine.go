// Package trace holds what the engines that play a GAC game have in common: the Engine interface, the Record of
// one turn, and the trace file that stores records.
//
// All text here is in Spectrum character codes, one byte each, as in package gac.
package trace

import (
	"errors"
	"fmt"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/memmap"
)

// Engine plays a game a line at a time. A HOLD, and the key that follows a tape error, pass at once.
// An Engine is for one goroutine. What a game does wrong is told by Record.End, and is never an error.
type Engine interface {
	// Restart begins a new game, whatever happened before, and runs until it wants input. The seed becomes the
	// random word straight after the set-up. IT stands for nothing, and the Buffers are as the game's file had them,
	// so that the same database, seed and input always give the same records.
	Restart(seed uint16) (Record, error)

	// Input answers what the last record asked for, as Keys describes, and runs until the game wants more or stops.
	// It fails, changing nothing, for a line that cannot be typed, and with ErrStopped if the game wants no input.
	Input(line string) (Record, error)

	// Position returns the game as it stands. An observer may call it.
	Position() Position

	// SetPosition leaves the engine at the prompt, wherever it was, to carry on from a Position that some engine
	// had at its prompt. It prints nothing and costs no turn.
	SetPosition(p Position) error

	// Checkpoint returns a function that puts the engine back as it is now, database included, any number of times.
	// The store and the observer are no part of it. An observer may call neither.
	Checkpoint() (restore func())

	// SetDatabase replaces the game's tables and keeps the position. The caller must not change db afterwards.
	// It fails, changing nothing, with ErrBusy while a condition waits for a key or a name.
	SetDatabase(db *gac.Database) error

	// SetStore says where SAVE and LOAD keep positions. An engine starts with a MemoryStore of its own.
	SetStore(s Store)

	// Observe has f called before each opcode and constant is run. Nil ends it.
	Observe(f func(Step))
}

// Errors of an Engine.
var (
	ErrStopped = errors.New("the game has stopped, and reads no more input")
	ErrBusy    = errors.New("the game is in the middle of a condition: answer its question first")
)

// Where the original engine keeps its Buffers, and their sizes.
const (
	TextAddress = 0x5E18
	TextSize    = 0x6318 - TextAddress
	LineAddress = memmap.PrinterBuffer
	LineSize    = 256
)

// Buffers is the working memory whose stale contents can change a game. It is never cleared.
type Buffers struct {
	// Text starts with the last text printed and an FF. Line breaking reads past that FF.
	Text [TextSize]byte
	// Line starts with the last line typed and a zero, or with the tape header that SAVE or LOAD wrote over it.
	// State.LinePointer says how far the parser has read.
	Line [LineSize]byte
}

// ReadBuffers copies the buffers out of the memory of the original engine.
func ReadBuffers(mem *gac.Memory) Buffers {
	return Buffers{Text: [TextSize]byte(mem[TextAddress:]), Line: [LineSize]byte(mem[LineAddress:])}
}

// Position is all that one engine needs to carry on another's game, with the same line breaks.
// The cursor's column is not part of it, because a new line follows whatever is typed at the prompt.
type Position struct {
	State gac.State
	Buffers
}

// Step is an opcode or constant that is about to run. A false IF skips to its END, which is the next Step.
type Step struct {
	Condition       gac.ConditionID
	gac.Instruction          // its Offset counts from the start of the condition
	Stack           []uint16 // from the bottom; valid only until the observer returns
}

// Limits of typing. The engine ignores further keys.
const (
	MaxLine = 255
	MaxName = 10
)

// Keys returns what is typed, before ENTER, when a line is given to an engine that waits as end says. A command
// line or a file name is cut to its limit. For EndKey it is the first character that is not a space, and that key
// alone is pressed; if there is none, ENTER is.
func Keys(end End, line string) (string, error) {
	if !end.Waiting() {
		return "", ErrStopped
	}
	for i := range len(line) {
		if line[i] < ' ' || line[i] > 0x7E {
			return "", fmt.Errorf("%q cannot be typed on a Spectrum", []rune(line[i:])[0])
		}
	}
	switch end {
	case EndKey:
		for line != "" && line[0] == ' ' {
			line = line[1:]
		}
		return line[:min(len(line), 1)], nil
	case EndName:
		return line[:min(len(line), MaxName)], nil
	}
	return line[:min(len(line), MaxLine)], nil
}

// Trigger returns the instruction of a condition that decides whether it fires: the last IF before its first
// action. The condition fires when that IF is true. If there is no such IF, Trigger returns the first instruction
// and guarded is false: the condition fires whenever it is reached.
func Trigger(condition gac.Code) (offset int, guarded bool) {
	for in := range condition.Instructions() {
		switch in.Op {
		case gac.OpIf:
			offset, guarded = in.Offset, true
		case gac.OpNop, gac.Op28, gac.Op29:
		default:
			if in.Op.Info().Result == gac.RefNone {
				return offset, guarded
			}
		}
	}
	return offset, guarded
}

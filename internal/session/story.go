package session

import (
	"fmt"
	"iter"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/session/rewind"
)

// MaxTurns is how many turns can be read and undone. The map remembers the older ones too.
const MaxTurns = 1000

// TurnSummary is the part of a turn that the transcript and the map need, and so the part to store.
type TurnSummary struct {
	Input string
	Text  string
	// From is the room before the turn, or 0 after a jump. Rooms are those entered, in order.
	From  uint16
	Rooms []uint16
}

// Turn is a turn and all those before it, so that one pointer is the story so far. Nil is the empty story.
type Turn struct {
	TurnSummary
	// Record is nil for a turn of an earlier run, and for one that is more than MaxTurns old.
	Record *trace.Record

	previous *Turn
	// prompt is the machine as it waited for the next command, if it did.
	prompt *rewind.Moment
	// position is the state at that prompt, for a turn of an earlier run that can be gone back to.
	position *gac.State
	// note, in a turn of its own, says why the next turn does not follow from the last.
	note string
	// hint is the last that was asked for at that prompt.
	hint string
}

// StoryOf returns the story that some stored turns tell.
func StoryOf(turns []TurnSummary) *Turn {
	var last *Turn
	for _, turn := range turns {
		turn.Input = plaintext.Printable(turn.Input)
		turn.Text = plaintext.PrintableLines(turn.Text)
		last = &Turn{TurnSummary: turn, previous: last}
	}
	return last
}

// Summaries returns the story for storing, from its first turn.
func (t *Turn) Summaries() []TurnSummary {
	var turns []TurnSummary
	for turn := range t.backwards() {
		turns = append(turns, turn.TurnSummary)
	}
	slices.Reverse(turns)
	return turns
}

// backwards goes from a turn to the first.
func (t *Turn) backwards() iter.Seq[*Turn] {
	return func(yield func(*Turn) bool) {
		for turn := t; turn != nil && yield(turn); {
			turn = turn.previous
		}
	}
}

func (t *Turn) hasRecord() bool { return t != nil && t.Record != nil }

func (t *Turn) endsWith(end trace.End) bool { return t.hasRecord() && t.Record.End == end }

// Story returns the latest turn, or nil.
func (l *Live) Story() *Turn { return l.story }

// GoTo is called when the machine has been put back to the time at which Story returned some turn.
func (l *Live) GoTo(story *Turn) {
	l.story = story
	l.outgoing = nil
	l.undoFrom = nil
	l.jumped = false
	l.follower.Resync()
	l.Refresh()
	l.roomLeft = 0
	if l.Playing() {
		l.roomLeft = l.state.Room()
	}
	l.changed()
}

func (l *Live) addTurn(record trace.Record) {
	l.ReadTables()
	g := l.Game()
	turn := &Turn{previous: l.story, Record: &record}
	turn.Input = l.inputOf(record)
	turn.Text = PlainText(g, record)
	if record.End == trace.EndError {
		turn.Text += fmt.Sprintf("\n[%s]", record.Reason)
	}
	if !l.jumped && !l.story.endsWith(trace.EndName) {
		turn.From = l.roomLeft
	}
	turn.Rooms = Route(g.DB, turn.From, record)

	l.state = record.State
	l.pendingText = ""
	l.roomLeft = record.State.Room()
	l.changed()
	if l.onlyRepeatsPrompt(record) {
		return
	}
	l.story = turn
	l.jumped = false
	l.forgetOldTurn()
}

// Spell tells how the player wrote the line that the game is given next, so that the story keeps its accents.
func (l *Live) Spell(line string) { l.spelling = line }

func (l *Live) inputOf(record trace.Record) string {
	charmap := &l.Game().Charmap
	if codes, err := charmap.Typed(l.spelling); err == nil && codes != "" && codes == record.Input {
		return plaintext.Printable(l.spelling)
	}
	return charmap.Decode(record.Input)
}

// onlyRepeatsPrompt reports whether a record is that of an empty line, which is left out of the story.
func (l *Live) onlyRepeatsPrompt(r trace.Record) bool {
	nothingHappened := r.Input == "" && !l.jumped && len(r.Fired) == 0 && len(r.Rooms) == 0
	return nothingHappened && r.End == trace.EndPrompt && l.story.endsWith(trace.EndPrompt)
}

// forgetOldTurn keeps only the route of the turn that has just become too old.
func (l *Live) forgetOldTurn() {
	age := 0
	for turn := range l.story.backwards() {
		age++
		if age > MaxTurns {
			*turn = Turn{TurnSummary: TurnSummary{From: turn.From, Rooms: turn.Rooms}, previous: turn.previous}
			return
		}
	}
}

// StateBefore returns the state before the turn that has just ended, or is under way. A game must be in progress.
func (l *Live) StateBefore() gac.State {
	turn := l.story
	if turn != nil && l.Engine().Waiting() != "" && turn.previous.hasRecord() {
		turn = turn.previous
	}
	if !turn.hasRecord() {
		return l.Engine().State()
	}
	return turn.Record.State
}

// Explored returns the map so far.
func (l *Live) Explored() *Explored {
	explored := new(Explored)
	for _, turn := range l.story.Summaries() {
		explored.Walk(turn.From, turn.Rooms...)
	}
	// An edit may have moved the player since the last turn.
	if l.Playing() && l.Engine().Waiting() != "" {
		explored.Walk(0, l.state.Room())
	}
	return explored
}

// Picture returns the picture of the room that was described last, and that room. The picture is 0 if none was drawn.
func (l *Live) Picture() (picture, room uint16) {
	var record trace.Record
	if l.Playing() {
		record = l.Engine().Pending()
	}
	for turn := l.story; len(record.Rooms) == 0; turn = turn.previous {
		if turn == nil {
			return 0, 0
		}
		if turn.hasRecord() {
			record = *turn.Record
		}
	}
	room = record.Rooms[len(record.Rooms)-1]
	if described := l.Game().DB.Room(int(room)); described == nil || described.Picture != record.Picture {
		return 0, room
	}
	return record.Picture, room
}

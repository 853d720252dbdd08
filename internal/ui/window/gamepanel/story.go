package gamepanel

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/session/rewind"
	"github.com/zxgac/zxgac/internal/ui/console"
	"github.com/zxgac/zxgac/internal/ui/window/machinestore"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

// MostTurns is how many turns can be read and undone. The map remembers the older ones too.
const MostTurns = 1000

// Turn is a turn and all those before it, so that one pointer is the story so far.
type Turn struct {
	machinestore.Turn
	previous *Turn
	// record is nil for a turn of an earlier run.
	record *trace.Record
	// prompt is the machine as it waited for the next command, if it did.
	prompt *rewind.Moment
	// hint is the last that was asked for at that prompt.
	hint string
}

// backwards goes from a turn, which may be nil, to the first.
func (t *Turn) backwards() iter.Seq[*Turn] {
	return func(yield func(*Turn) bool) {
		for turn := t; turn != nil && yield(turn); {
			turn = turn.previous
		}
	}
}

func (t *Turn) endsWith(end trace.End) bool {
	return t != nil && t.record != nil && t.record.End == end
}

// Mark is what the guide knows at one moment, to go back to with the machine.
type Mark struct {
	story *Turn
	build int
}

// Mark returns the present mark.
func (g *Panel) Mark() Mark { return Mark{g.story, g.builds.applied} }

// MarkOf returns the mark for a stored story.
func MarkOf(story []machinestore.Turn) Mark {
	var last *Turn
	for _, turn := range story {
		turn.Input, turn.Text = plaintext.Printable(turn.Input), plaintext.PrintableLines(turn.Text)
		last = &Turn{Turn: turn, previous: last}
	}
	// Its tables may be from any build.
	return Mark{story: last, build: -1}
}

// Story returns the story for storing.
func (g *Panel) Story() []machinestore.Turn {
	var story []machinestore.Turn
	for turn := range g.story.backwards() {
		story = append(story, turn.Turn)
	}
	slices.Reverse(story)
	return story
}

// GoTo is called when the machine has been put back to the time of a mark.
func (g *Panel) GoTo(mark Mark) {
	g.story, g.builds.applied, g.jumped = mark.story, mark.build, false
	if g.findEngine(); g.Present() {
		g.observer.Resync()
	}
	g.look()
	if g.roomLeft = 0; g.playing() {
		g.roomLeft = g.state.Room()
	}
	g.host.Changed()
}

func (g *Panel) addTurn(record trace.Record) {
	g.readTables()
	turn := &Turn{previous: g.story, record: &record}
	turn.Input, turn.Text = g.text(record.Input), console.PlainText(g.game, record)
	if record.End == trace.EndError {
		turn.Text += fmt.Sprintf("\n[%s]", record.Reason)
	}
	if !g.jumped && !g.story.endsWith(trace.EndName) {
		turn.From = g.roomLeft
	}
	turn.Rooms = []uint16{record.State.Room()}
	// DESC shows a room without going there, so only a line of several moves passes through those described.
	if g.story != nil && g.story.record != nil && int(record.State.Turns()-g.story.record.State.Turns()) > 1 && turn.From != 0 {
		turn.Rooms = slices.Compact(append(slices.Clone(record.Rooms), record.State.Room()))
	}
	g.state, g.heard, g.roomLeft = record.State, "", record.State.Room()
	g.host.Changed()
	// An empty line only repeats the prompt.
	if record.Input == "" && !g.jumped && record.End == trace.EndPrompt && g.story.endsWith(trace.EndPrompt) && len(record.Fired)+len(record.Rooms) == 0 {
		return
	}
	g.story, g.jumped = turn, false
	g.forgetOldTurn()
}

func (g *Panel) forgetOldTurn() {
	age := 0
	for turn := range g.story.backwards() {
		if age++; age > MostTurns {
			turn.Input, turn.Text, turn.record, turn.prompt = "", "", nil, nil
			return
		}
	}
}

// rememberPrompt keeps the machine, for undo, the first time that it is seen at a turn's prompt.
func (g *Panel) rememberPrompt() {
	if g.story != nil && g.story.prompt != nil || !g.playing() || g.observer.Waiting() != trace.EndPrompt {
		return
	}
	state := g.observer.State()
	if g.story == nil {
		// A snapshot was taken at its prompt.
		g.story = &Turn{Turn: machinestore.Turn{Rooms: []uint16{state.Room()}}}
	}
	if g.story.record == nil {
		g.story.record = &trace.Record{End: trace.EndPrompt, State: state}
	}
	g.story.prompt = g.camera.Take(g.machine)
	g.host.Changed()
}

// undoTarget returns the turn whose prompt an undo goes back to, or nil.
func (g *Panel) undoTarget() *Turn {
	// In the editor's own screens, going back would lose what is being typed.
	if !g.Present() || g.Editor() && !g.playing() {
		return nil
	}
	atPrompt := g.observer.Waiting() == trace.EndPrompt
	for turn := range g.story.backwards() {
		if turn.prompt != nil && (turn != g.story || !atPrompt) {
			return turn
		}
	}
	return nil
}

// CanUndo reports whether there is a turn to take back.
func (g *Panel) CanUndo() bool { return g.undoTarget() != nil }

// Undo takes back the last command. The tables stay as they are now, patches and all.
func (g *Panel) Undo() error {
	target := g.undoTarget()
	if target == nil {
		return errors.New("there is no turn to undo")
	}
	g.readTables()
	game, here, now := g.game, g.Mark(), g.camera.Take(g.machine)
	g.camera.Restore(g.machine, target.prompt)
	if g.GoTo(Mark{target, here.build}); g.game != game {
		if _, err := g.observer.Patch(game.DB, gac.PatchOptions{Font: game.Font}); err != nil {
			g.camera.Restore(g.machine, now)
			g.GoTo(here)
			return err
		}
		g.look()
	}
	g.host.Edited()
	return nil
}

// StoryPage is the transcript.
func (g *Panel) StoryPage() tabpage.Page {
	p := tabpage.Page{Follow: true}
	addText := func(text string) {
		paragraphs := strings.Split(text, "\n")
		for _, paragraph := range slices.Backward(paragraphs) {
			if paragraph = strings.TrimSpace(paragraph); paragraph != "" {
				p.Add(tabpage.Text, paragraph)
			}
		}
	}
	if g.playing() {
		pending := g.observer.Pending()
		addText(console.PlainText(g.game, pending))
		if pending.Input != "" {
			p.Add(tabpage.Command, g.text(pending.Input))
		}
	}
	prompt := g.promptText()
	for turn := range g.story.backwards() {
		if turn.hint != "" {
			p.Rows = append(p.Rows, tabpage.Row{Style: tabpage.Note, Text: turn.hint, Marked: true})
		}
		addText(strings.TrimSuffix(strings.TrimSpace(turn.Text), prompt))
		if turn.Input != "" {
			p.Add(tabpage.Command, turn.Input)
		}
	}
	slices.Reverse(p.Rows)
	switch {
	case len(p.Rows) > 0:
	case g.Editor():
		p.Add(tabpage.Note, "This is the GAC editor. Press Enter at its main menu to try the adventure, and the story is written down here.")
	default:
		p.Add(tabpage.Note, "What you type, and what the game answers, is written down here.")
	}
	return p
}

// promptText is left out of the transcript, where each command is marked anyway.
func (g *Panel) promptText() string {
	const whatNow = 240
	if m := g.game.DB.Message(whatNow); m != nil {
		return strings.TrimSpace(g.text(m.Text))
	}
	return ""
}

// Transcript returns the story as plain text.
func (g *Panel) Transcript() string {
	var text strings.Builder
	for _, row := range g.StoryPage().Rows {
		switch row.Style {
		case tabpage.Command:
			text.WriteString("\n> " + row.Text + "\n")
		case tabpage.Text:
			text.WriteString(row.Text + "\n")
		}
	}
	return text.String()
}

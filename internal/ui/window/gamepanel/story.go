package gamepanel

import (
	"github.com/zxgac/zxgac/internal/session"
	"github.com/zxgac/zxgac/internal/ui/window/machinestore"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

// Mark is what the panel knows at one time, to go back to with the machine.
type Mark struct {
	story *session.Turn
	build int
}

// Mark returns the present mark.
func (g *Panel) Mark() Mark { return Mark{g.Live.Story(), g.builds.applied} }

// MarkOf returns the mark for a stored story.
func MarkOf(story []machinestore.Turn) Mark {
	var turns []session.TurnSummary
	for _, turn := range story {
		turns = append(turns, session.TurnSummary(turn))
	}
	// Its tables may be from any build.
	return Mark{story: session.StoryOf(turns), build: -1}
}

// Story returns the story for storing.
func (g *Panel) Story() []machinestore.Turn {
	var story []machinestore.Turn
	for _, turn := range g.Live.Story().Summaries() {
		story = append(story, machinestore.Turn(turn))
	}
	return story
}

// GoTo is called when the machine has been put back to the time of a mark.
func (g *Panel) GoTo(mark Mark) {
	g.builds.applied = mark.build
	g.Live.GoTo(mark.story)
}

// Undo takes back the last command.
func (g *Panel) Undo() error { return g.edited(g.Live.Undo()) }

// StoryPage is the transcript.
func (g *Panel) StoryPage() tabpage.Page {
	p := tabpage.Page{Follow: true}
	for _, paragraph := range g.Paragraphs() {
		switch paragraph.Speaker {
		case session.FromGame:
			p.Add(tabpage.Text, paragraph.Text)
		case session.FromPlayer:
			p.Add(tabpage.Command, paragraph.Text)
		case session.FromHint:
			p.Rows = append(p.Rows, tabpage.Row{Style: tabpage.Note, Text: paragraph.Text, Marked: true})
		}
	}
	switch {
	case len(p.Rows) > 0:
	case g.Editor():
		p.Add(tabpage.Note, "This is the GAC editor. Press Enter at its main menu to try the adventure, "+
			"and the story is written down here.")
	default:
		p.Add(tabpage.Note, "What you type, and what the game answers, is written down here.")
	}
	return p
}

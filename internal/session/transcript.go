package session

import (
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
)

// Speaker says whose words a paragraph of the story is.
type Speaker uint8

// The speakers.
const (
	FromGame Speaker = iota
	FromPlayer
	FromHint
	FromNote
)

// Paragraph is one paragraph of the story.
type Paragraph struct {
	Speaker Speaker
	Text    string
}

// Paragraphs returns the story as plain text, with the turn that is under way. It leaves out the game's prompt.
func (l *Live) Paragraphs() []Paragraph {
	g := l.Game()
	var paragraphs []Paragraph
	add := func(speaker Speaker, text string) {
		if text != "" {
			paragraphs = append(paragraphs, Paragraph{speaker, text})
		}
	}
	addReply := func(text string) {
		for line := range strings.SplitSeq(text, "\n") {
			add(FromGame, strings.TrimSpace(line))
		}
	}
	prompt := ""
	if message := g.DB.Message(gac.MessagePrompt); message != nil {
		prompt = strings.TrimSpace(g.Charmap.Decode(message.Text))
	}
	for _, turn := range slices.Backward(slices.Collect(l.story.backwards())) {
		add(FromNote, turn.note)
		add(FromPlayer, turn.Input)
		addReply(strings.TrimSuffix(strings.TrimSpace(turn.Text), prompt))
		add(FromHint, turn.hint)
	}
	if l.Playing() {
		pending := l.Engine().Pending()
		add(FromPlayer, l.inputOf(pending))
		addReply(PlainText(g, pending))
	}
	return paragraphs
}

// Transcript returns the story as the text of a file, without the hints.
func (l *Live) Transcript() string {
	var text strings.Builder
	for _, p := range l.Paragraphs() {
		switch p.Speaker {
		case FromPlayer:
			text.WriteString("\n> " + p.Text + "\n")
		case FromNote:
			text.WriteString("\n[" + p.Text + "]\n")
		case FromGame:
			text.WriteString(p.Text + "\n")
		}
	}
	return text.String()
}

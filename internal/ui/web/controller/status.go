package controller

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/session"
)

// Status is what the page shows, apart from pixels.
type Status struct {
	Phase Phase `json:"phase"`
	// Prompt is the game's own, or "" if that has no words.
	Prompt  string      `json:"prompt"`
	Story   StoryChange `json:"story"`
	Choices []Choice    `json:"choices"`
	// Picture is the room's picture, or 0. Room is that room's name.
	Picture uint16 `json:"picture"`
	Room    string `json:"room"`
	CanUndo bool   `json:"canUndo"`
	// Notices are what the page has to tell the player. Each is given once.
	Notices []string `json:"notices"`
}

// StoryChange turns the story that was last shown into the present one: drop some paragraphs from its start, keep
// the next few, and put others in place of the rest. A screen reader then reads out only what is new.
type StoryChange struct {
	Drop int         `json:"drop"`
	Keep int         `json:"keep"`
	Add  []Paragraph `json:"add"`
}

// Paragraph is one paragraph of the story. Kind is "game", "player" or "note".
type Paragraph struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
}

var paragraphKinds = [...]string{session.FromGame: "game", session.FromPlayer: "player", session.FromNote: "note"}

// shown is what the page has been given so far.
type shown struct {
	story  []session.Paragraph
	screen still
}

// Status returns what to show now.
func (c *Controller) Status() Status {
	picture, room := c.live.Picture()
	story := c.live.Paragraphs()
	status := Status{
		Phase:   c.Phase(),
		Prompt:  c.prompt(),
		Story:   storyChange(c.shown.story, story),
		Picture: picture,
		Room:    c.roomName(room),
		CanUndo: c.live.CanUndo(),
		Choices: c.choices(),
		Notices: append([]string{}, c.notices...),
	}
	c.notices = nil
	c.shown.story = story
	return status
}

func (c *Controller) prompt() string {
	g := c.live.Game()
	message := g.DB.Message(gac.MessagePrompt)
	if message == nil {
		return ""
	}
	text := strings.TrimRight(session.OneLine(g, message.Text), " >")
	if !strings.ContainsFunc(text, unicode.IsLetter) {
		return ""
	}
	return text
}

func (c *Controller) roomName(number uint16) string {
	if room := c.bundle.Map.Room(number); room != nil && room.Name != "" {
		return room.Name
	}
	return fmt.Sprint("Room ", number)
}

// maxDropped is how far storyChange looks for the start of the new story in the old. The session forgets a turn at a time.
const maxDropped = 100

func storyChange(before, after []session.Paragraph) StoryChange {
	change := StoryChange{Add: []Paragraph{}}
	for drop := range min(len(before), maxDropped) {
		rest := before[drop:]
		same := 0
		for same < min(len(rest), len(after)) && rest[same] == after[same] {
			same++
		}
		if same > change.Keep {
			change.Drop, change.Keep = drop, same
		}
	}
	for _, paragraph := range after[change.Keep:] {
		change.Add = append(change.Add, Paragraph{Kind: paragraphKinds[paragraph.Speaker], Text: paragraph.Text})
	}
	return change
}

// Transcript returns the story as the text of a file.
func (c *Controller) Transcript() string { return c.live.Transcript() }

// Tape returns the game as a .tap file.
func (c *Controller) Tape() []byte { return c.bundle.Tape }

// Choice is a line that can be tapped.
type Choice struct {
	Label   string `json:"label"`
	Command string `json:"command"`
}

func (c *Controller) choices() []Choice {
	choices := []Choice{}
	switch c.Phase() {
	case Confirm:
		yes := "y"
		if strings.EqualFold(c.bundle.NoKey, yes) {
			yes = "s"
		}
		choices = append(choices, Choice{"Yes", yes}, Choice{"No", strings.ToLower(c.bundle.NoKey)})
	case Command:
		// The directions are the same in every room, and so give nothing away.
		for _, way := range c.bundle.Ways {
			label := capitalise(way.Command)
			if way.Direction.IsCompass() && utf8.RuneCountInString(way.Short) <= 2 {
				label = strings.ToUpper(way.Short)
			}
			choices = append(choices, Choice{label, way.Command})
		}
	}
	return choices
}

// Sentence returns an error as the page shows it.
func Sentence(err error) string { return capitalise(err.Error()) + "." }

func capitalise(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

package session

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
)

// Piece is one thing to show: text in which every line end is meant, or a picture, or a pause of some frames.
type Piece struct {
	Text    string
	Picture uint16
	Hold    uint16
}

// PlainText returns a record's text as UTF-8, with only the line ends that the author meant.
func PlainText(g *game.Game, r trace.Record) string {
	var text strings.Builder
	for _, piece := range Reflow(g, r) {
		text.WriteString(piece.Text)
	}
	return text.String()
}

// OneLine returns the text of a room or a message as UTF-8, on one line.
func OneLine(g *game.Game, text string) string {
	return plaintext.OneLine(g.Charmap.Decode(shown(text)))
}

// The engine breaks lines for 32 columns with the same code that an author's LF prints. But it does so only inside
// a room's text, a message or an object's name, and a record says which were printed. So each is found again in the
// record's text, and the line ends inside it are dropped.

// cell is one character of a record's text, with what comes before it.
type cell struct {
	offset int // in the record's text
	breaks int // line ends just before it
	// wrapped is set if the engine broke the line here of its own accord.
	wrapped bool
	claimed bool
	// begins is set if a text starts with it, and follows if one ends just before it.
	begins, follows bool
}

// page is a record's text without its line ends. It has one more cell than characters.
type page struct {
	text  string
	cells []cell
}

func newPage(text string) *page {
	p := &page{text: strings.ReplaceAll(text, "\n", "")}
	breaks := 0
	for offset := range len(text) {
		if text[offset] == '\n' {
			breaks++
			continue
		}
		p.cells = append(p.cells, cell{offset: offset, breaks: breaks})
		breaks = 0
	}
	p.cells = append(p.cells, cell{offset: len(text), breaks: breaks})
	return p
}

// shown leaves out of a game's text the codes that a record does.
func shown(text string) string {
	const firstToken = 0xA5
	hidden := func(code byte) bool { return code < ' ' && code != '\n' || code >= firstToken }
	return string(slices.DeleteFunc([]byte(text), hidden))
}

// claim finds a text that nothing else has claimed, from some cell on. It returns the cells that it spans.
func (p *page) claim(text string, from int) (start, end int, found bool) {
	own := newPage(shown(text))
	for start = from; own.text != ""; start++ {
		skip := strings.Index(p.text[start:], own.text)
		if skip < 0 {
			break
		}
		start += skip
		cells := p.cells[start:][:len(own.text)]
		if slices.ContainsFunc(cells, func(c cell) bool { return c.claimed }) {
			continue
		}
		for i := range cells {
			c := &cells[i]
			c.claimed = true
			if i > 0 && c.breaks > own.cells[i].breaks {
				c.breaks = own.cells[i].breaks
				c.wrapped = true
			}
		}
		cells[0].begins = true
		p.cells[start+len(cells)].follows = true
		return start, start + len(cells), true
	}
	return 0, from, false
}

// claimAll finds a record's texts, and returns the cell at which its picture was drawn.
func (p *page) claimAll(g *game.Game, r trace.Record) (pictureAt int) {
	next := 0
	for _, number := range r.Rooms {
		if room := g.DB.Room(int(number)); room != nil {
			start, end, found := p.claim(room.Text, next)
			next = end
			if found && room.Picture == r.Picture {
				pictureAt = start
			}
		}
	}
	next = 0
	for _, number := range r.Messages {
		if message := g.DB.Message(int(number)); message != nil {
			_, next, _ = p.claim(message.Text, next)
		}
	}
	if slices.ContainsFunc(p.cells[:len(p.text)], func(c cell) bool { return !c.claimed }) {
		for _, object := range g.DB.Objects {
			for from, found := 0, true; found; {
				_, from, found = p.claim(object.Text, from)
			}
		}
	}
	return pictureAt
}

// padding is the fewest spaces that, with one of the engine's breaks among them, mean that the author wanted a new row.
const padding = 3

// gap returns the white space to put before the character at end, given that spaces run from start up to it.
func (p *page) gap(start, end int) string {
	breaks, wrapped := 0, false
	for _, c := range p.cells[start : end+1] {
		breaks += c.breaks
		wrapped = wrapped || c.wrapped
	}
	switch {
	case breaks == 1 && p.cells[end].follows && end > start && end < len(p.text) && continuesSentence(p.text[end]):
		// The engine measures the word after a text's last space, although it cannot know it.
		return " "
	case breaks > 0:
		return strings.Repeat("\n", min(breaks, 2))
	case start == 0:
		return ""
	case wrapped && end-start >= padding:
		return "\n"
	case end > start:
		return " "
	case p.cells[end].begins && runTogether(p.text[end-1], p.text[end]):
		return " "
	}
	return ""
}

func continuesSentence(code byte) bool {
	return code >= 'a' && code <= 'z' || code >= '0' && code <= '9'
}

// runTogether reports whether two texts need a space between the last character of one and the first of the next.
// The engine puts none after a description, or after the commas of a list.
func runTogether(last, first byte) bool {
	return isLetter(first) && (strings.ContainsRune(".,!?:", rune(last)) || first <= 'Z' && continuesSentence(last))
}

func isLetter(code byte) bool { return code|0x20 >= 'a' && code|0x20 <= 'z' }

// asks reports whether a record ends with a message that is a question, to be answered on the same line.
func asks(g *game.Game, r trace.Record) bool {
	if r.End != trace.EndPrompt && r.End != trace.EndKey || len(r.Messages) == 0 {
		return false
	}
	last := g.DB.Message(int(r.Messages[len(r.Messages)-1]))
	return last != nil && strings.TrimSpace(last.Text) != ""
}

// event is a picture or a pause, and the place in the record's text at which it came.
type event struct {
	offset int
	piece  Piece
}

// Reflow takes the 32-column layout out of a record, and puts its picture and its pauses in their places.
func Reflow(g *game.Game, r trace.Record) []Piece {
	p := newPage(r.Text)
	var events []event
	for _, hold := range r.Holds {
		events = append(events, event{hold.At, Piece{Hold: hold.Frames}})
	}
	pictureAt := p.claimAll(g, r)
	if r.Picture != 0 {
		events = append(events, event{p.cells[pictureAt].offset, Piece{Picture: r.Picture}})
	}
	slices.SortStableFunc(events, func(a, b event) int { return cmp.Compare(a.offset, b.offset) })

	var pieces []Piece
	var text []byte
	cut := func() {
		pieces = append(pieces, Piece{Text: g.Charmap.Decode(string(text))})
		text = nil
	}
	// The first line end only closes the line that was typed.
	p.cells[0].breaks = max(p.cells[0].breaks-1, 0)
	if asks(g, r) {
		p.cells[len(p.text)].breaks = 0
	}
	for start := 0; start <= len(p.text); {
		end := len(p.text) - len(strings.TrimLeft(p.text[start:], " "))
		text = append(text, p.gap(start, end)...)
		for ; len(events) > 0 && events[0].offset <= p.cells[end].offset; events = events[1:] {
			cut()
			pieces = append(pieces, events[0].piece)
		}
		text = append(text, p.text[end:min(end+1, len(p.text))]...)
		start = end + 1
	}
	cut()
	return slices.DeleteFunc(pieces, func(p Piece) bool { return p == Piece{} })
}

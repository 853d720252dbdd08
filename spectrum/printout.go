package spectrum

import (
	"image"
	"image/color"
)

const (
	// maxPaperLines is 8,192 rows of text, which is about as long as a real roll.
	maxPaperLines = 1 << 16
	maxPaperText  = 1 << 19
)

// Printout is what the ZX Printer has printed, up to 65,536 lines of dots and 524,288 characters.
// It never changes, and costs nothing to get or to keep. One that is still the latest is equal to what
// [Machine.Printout] returns, and the zero value is blank.
type Printout struct {
	lines stack[dotLine]
	text  stack[rune]
	full  bool
}

// Printout returns what has been printed since the paper was last torn off. Rewinding takes printing back.
func (m *Machine) Printout() Printout { return m.printer.printout }

// TearOff throws away what has been printed.
func (m *Machine) TearOff() { m.printer.printout = Printout{} }

// Lines returns the length of the paper in dots. A row of text is eight.
func (p Printout) Lines() int { return p.lines.size }

// Full reports whether the paper has run out, so that something was lost.
func (p Printout) Full() bool { return p.full }

// Image returns the paper, black on white, 256 dots wide and [Printout.Lines] long.
func (p Printout) Image() *image.Paletted {
	paper := image.NewPaletted(image.Rect(0, 0, paperWidth, p.Lines()), color.Palette{color.White, color.Black})
	for y, line := range p.lines.items() {
		for x := range paperWidth {
			paper.Pix[y*paperWidth+x] = line[x/8] >> (7 - x%8) & 1
		}
	}
	return paper
}

// Text returns what was printed through the ROM, with keywords spelt out. Lines end where the program ended them,
// not at the paper's edge. COPY gives what [Machine.Text] reads. A program that works the port itself gives no text.
func (p Printout) Text() string { return string(p.text.items()) }

func (p *Printout) addLine(line dotLine) {
	if p.lines.size == maxPaperLines {
		p.full = true
		return
	}
	p.lines.push(line)
}

func (p *Printout) addText(text string) {
	for _, character := range text {
		if p.text.size == maxPaperText {
			p.full = true
			return
		}
		p.text.push(character)
	}
}

// stack is a list that grows without changing any copy of it, so that clones and checkpoints can share the paper.
type stack[T any] struct {
	top  *link[T]
	size int
}

type link[T any] struct {
	below *link[T]
	item  T
}

func (s *stack[T]) push(item T) {
	s.top = &link[T]{s.top, item}
	s.size++
}

// items returns them oldest first.
func (s *stack[T]) items() []T {
	items := make([]T, s.size)
	at := s.top
	for i := s.size - 1; i >= 0; i-- {
		items[i] = at.item
		at = at.below
	}
	return items
}

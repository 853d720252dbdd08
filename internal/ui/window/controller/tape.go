package controller

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/tape"
)

const (
	// The ROM's loader lies between these addresses.
	loaderStart, loaderEnd = 0x0556, 0x0605
	// starvedAfter is how many frames the loader runs with no tape before something is done about it.
	starvedAfter = 25
	// blocksShown is how many blocks the browser lists on each side of the present one.
	blocksShown = 500
)

// cassette is a tape, and what the browser needs to know of it.
type cassette struct {
	tape *tape.Tape
	// paths are the files that it was made from, end to end.
	paths []string
	// starts holds the time at which each block starts, and then the whole length.
	starts []time.Duration
}

func newCassette(t *tape.Tape, paths ...string) *cassette {
	c := &cassette{tape: t, paths: paths, starts: make([]time.Duration, len(t.Blocks)+1)}
	for i, block := range t.Blocks {
		c.starts[i+1] = c.starts[i] + block.Duration()
	}
	return c
}

func openCassette(ctx context.Context, paths ...string) (*cassette, error) {
	joined := new(tape.Tape)
	for _, path := range paths {
		t, err := host.OpenTape(ctx, path)
		if err != nil {
			return nil, err
		}
		joined.Blocks = append(joined.Blocks, t.Blocks...)
	}
	return newCassette(joined, paths...), nil
}

// position returns how far into the tape the deck is.
func (c *cassette) position(status spectrum.DeckStatus) time.Duration {
	if status.Ended || status.Block >= len(c.tape.Blocks) {
		return c.starts[len(c.tape.Blocks)]
	}
	start := c.starts[status.Block]
	return start + time.Duration(status.Progress*float64(c.starts[status.Block+1]-start))
}

// deck is what the desk knows about the tape deck.
type deck struct {
	cassette *cassette
	// next goes in when the present tape has ended, or GAC has loaded from it.
	next *cassette
	// shown is the status, with its progress in steps, when the window last heard of a change.
	shown    spectrum.DeckStatus
	progress float64
	// starved counts the frames for which the ROM has been loading with no tape to play.
	starved int
}

func (s *session) insert(c *cassette) {
	if s.deck.cassette = c; c == nil {
		s.machine.Insert(nil)
		return
	}
	s.machine.Insert(c.tape)
}

// waitsForTape reports whether a loader is listening to a deck that has nothing more to play.
func (s *session) waitsForTape() bool {
	status := s.machine.Deck()
	return s.deck.starved > 0 || status.Ended && status.Listening && !status.Playing
}

func (d *Controller) watchDeck() {
	s := d.session
	status := s.machine.Deck()
	spent := status.Tape == nil || status.Ended
	if s.deck.starved++; !spent || s.machine.PC() < loaderStart || s.machine.PC() >= loaderEnd {
		s.deck.starved = 0
		d.withdraw("starved")
	}
	switch {
	case s.deck.next != nil && !status.Playing && (spent || s.guide.Present() && s.keys.Asking()):
		s.insert(s.deck.next)
		s.deck.next = nil
	case s.deck.starved == starvedAfter:
		d.feedLoader()
	}
	const steps = 50
	status.Progress = float64(int(status.Progress*steps)) / steps
	if status != s.deck.shown {
		s.deck.shown, s.deck.progress = status, 0
		if c := s.deck.cassette; c != nil && status.Tape == c.tape {
			s.deck.progress = float64(c.position(status)) / float64(max(c.starts[len(c.starts)-1], 1))
		}
		d.changed()
	}
}

// feedLoader offers a waiting LOAD, once, all that the Spectrum has saved, newest first.
func (d *Controller) feedLoader() {
	s := d.session
	if len(s.saves.paths) > 0 && !s.saves.offered {
		s.saves.offered = true
		paths := slices.Clone(s.saves.paths)
		slices.Reverse(paths)
		if c, err := openCassette(d.ctx, slices.DeleteFunc(paths, disk.Missing)...); err == nil {
			s.insert(c)
			d.say("Playing what the Spectrum has saved, newest first")
			return
		}
	}
	d.post("starved", Notice{
		Text:   "The Spectrum is waiting for a tape. Drop one on the window, or press Esc to stop.",
		Button: tabpage.Button{Label: "Tape", Key: "F7", Do: func() { d.Select(Tape) }},
	}, 0)
}

// Insert puts a tape in the deck of the running machine.
func (d *Controller) Insert(path string) {
	path = disk.Absolute(path)
	d.inBackground(func() func() {
		c, err := openCassette(d.ctx, path)
		return func() {
			if !d.report(err) {
				d.inserted(c)
			}
		}
	})
}

func (d *Controller) inserted(c *cassette) {
	d.session.insert(c)
	d.post("news", Notice{
		Text:   filepath.Base(c.paths[0]) + " is in the deck, and plays when the Spectrum loads",
		Button: tabpage.Button{Label: "Reset and load it", Do: func() { d.start(d.opener(c.paths[0]), c.paths[0]) }},
	}, 2*noticeLasts)
}

func (d *Controller) tapePage() tabpage.Page {
	s := d.session
	m, c, status := s.machine, s.deck.cassette, s.machine.Deck()
	loaded := c != nil && status.Tape == c.tape
	p := tabpage.Page{
		Tools: []tabpage.Button{
			{Label: "Play", IsSwitch: true, On: status.Playing, Do: tabpage.If(loaded && !status.Ended, m.PlayTape)},
			{Label: "Stop", Do: tabpage.If(status.Playing, m.StopTape)},
			{Label: "Rewind", Do: tabpage.If(loaded, func() { m.Seek(0) })},
			{Label: "Eject", Do: tabpage.If(loaded, func() { s.insert(nil) })},
		},
		Field: &tabpage.Field{Hint: "Path of a tape to insert", Submit: func(text string) error { d.Insert(typedPath(text)); return nil }},
	}
	if loaded {
		p.Rows = c.rows(m)
	} else {
		p.Add(tabpage.Heading, "No tape")
		p.Add(tabpage.Note, "A tape that is dropped on the window while this tab is open goes in the deck, and the machine carries on.")
	}
	if len(s.saves.paths) > 0 {
		p.Add(tabpage.Heading, "Saved by the Spectrum")
	}
	for _, path := range slices.Backward(s.saves.paths) {
		p.Rows = append(p.Rows, tabpage.Row{
			Style: tabpage.Item, Text: plaintext.Printable(filepath.Base(path)), Detail: plaintext.Printable(filepath.Dir(path)), Value: "insert",
			Do: func() { d.Insert(path) },
		})
	}
	return p
}

func (c *cassette) rows(m *spectrum.Machine) []tabpage.Row {
	status, blocks := m.Deck(), c.tape.Blocks
	name := "Tape"
	if len(c.paths) == 1 {
		name = plaintext.Printable(filepath.Base(c.paths[0]))
	}
	rows := []tabpage.Row{{Style: tabpage.Heading, Text: name, Value: minutes(c.position(status)) + " of " + minutes(c.starts[len(blocks)])}}
	for i := max(status.Block-blocksShown, 0); i < min(status.Block+blocksShown, len(blocks)); i++ {
		row := tabpage.Row{
			Style: tabpage.Item, Label: strconv.Itoa(i + 1), Text: plaintext.Printable(blocks[i].String()), Value: minutes(c.starts[i]),
			Do: func() { m.Seek(i) },
		}
		if i == status.Block && !status.Ended {
			row.Marked, row.Progress = true, status.Progress
		}
		rows = append(rows, row)
	}
	return append(rows, tabpage.Row{Style: tabpage.Item, Label: " ", Text: "End of the tape", Marked: status.Ended || status.Block >= len(blocks)})
}

func minutes(t time.Duration) string {
	seconds := int(t.Round(time.Second).Seconds())
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

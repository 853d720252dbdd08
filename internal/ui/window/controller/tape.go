package controller

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/tape"
)

const (
	// The ROM's loader lies between these addresses.
	loaderStart, loaderEnd = 0x0556, 0x0605
	// offerTapeAfter is how many frames the loader runs with no tape before it is offered one.
	offerTapeAfter = 25
	// maxEarlierTapes is how many tapes are remembered after they have left the deck.
	maxEarlierTapes = 8
)

// cassette is a tape, and what the browser needs to know of it.
type cassette struct {
	tape *tape.Tape
	// paths are the files that it was made from, end to end.
	paths []string
	// starts holds the time at which each block starts, and then the whole length.
	starts []time.Duration
	// isSaves marks the tape of all that the Spectrum has saved.
	isSaves bool
}

func newCassette(t *tape.Tape, paths ...string) *cassette {
	cas := &cassette{tape: t, paths: paths, starts: make([]time.Duration, len(t.Blocks)+1)}
	for i, block := range t.Blocks {
		cas.starts[i+1] = cas.starts[i] + block.Duration()
	}
	return cas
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

func (cas *cassette) length() time.Duration { return cas.starts[len(cas.tape.Blocks)] }

// position returns how far into the tape the deck is.
func (cas *cassette) position(status spectrum.DeckStatus) time.Duration {
	if status.Ended || status.Block >= len(cas.tape.Blocks) {
		return cas.length()
	}
	start := cas.starts[status.Block]
	return start + time.Duration(status.Progress*float64(cas.starts[status.Block+1]-start))
}

// deck is what the controller knows about the tape deck.
type deck struct {
	cassette *cassette
	// next goes in when the present tape has ended, or GAC has loaded from it.
	next *cassette
	// shown is the status, with its progress in steps, when the window last heard of a change.
	shown    spectrum.DeckStatus
	progress float64
	// withoutTape counts the frames for which the ROM has been loading with no tape to play.
	withoutTape int
	// earlier holds the tapes that have left the deck, latest first.
	earlier []*cassette
	// offered holds the tapes that have been played to a waiting loader since a key was last pressed.
	offered []*cassette
}

// replace notes that another tape, or none, is in the deck.
func (d *deck) replace(cas *cassette) {
	if old := d.cassette; old != nil && !old.isSaves && len(old.paths) == 1 {
		d.earlier = slices.Insert(d.earlier, 0, old)
	}
	d.earlier = slices.DeleteFunc(d.earlier, func(e *cassette) bool { return cas != nil && slices.Equal(e.paths, cas.paths) })
	d.earlier = d.earlier[:min(len(d.earlier), maxEarlierTapes)]
	d.cassette = cas
}

func (inst *instance) insert(cas *cassette) {
	inst.deck.replace(cas)
	if cas == nil {
		inst.machine.Insert(nil)
		return
	}
	inst.machine.Insert(cas.tape)
}

// waitsForTape reports whether a loader is listening to a deck that has nothing more to play.
func (inst *instance) waitsForTape() bool {
	status := inst.machine.Deck()
	return inst.deck.withoutTape > 0 || status.Ended && status.Listening && !status.Playing
}

func (c *Controller) watchDeck() {
	inst := c.current
	status := inst.machine.Deck()
	spent := status.Tape == nil || status.Ended
	inst.deck.withoutTape++
	if !spent || inst.machine.PC() < loaderStart || inst.machine.PC() >= loaderEnd {
		inst.deck.withoutTape = 0
		c.withdraw("no tape")
	}
	switch {
	case inst.deck.next != nil && !status.Playing && (spent || inst.gamePanel.Present() && inst.keys.Asking()):
		inst.insert(inst.deck.next)
		inst.deck.next = nil
	case inst.deck.withoutTape == offerTapeAfter:
		c.findTape()
	}
	const steps = 50
	status.Progress = float64(int(status.Progress*steps)) / steps
	if status != inst.deck.shown {
		inst.deck.shown = status
		inst.deck.progress = 0
		if cas := inst.deck.cassette; cas != nil && status.Tape == cas.tape {
			inst.deck.progress = float64(cas.position(status)) / float64(max(cas.length(), 1))
		}
		c.changed()
	}
}

// offerSaves plays all that the Spectrum has saved, newest first, unless that has been tried.
func (c *Controller) offerSaves() bool {
	inst := c.current
	paths := slices.DeleteFunc(slices.Clone(inst.saves.paths), disk.Missing)
	if len(paths) == 0 || slices.ContainsFunc(inst.deck.offered, func(cas *cassette) bool { return cas.isSaves }) {
		return false
	}
	slices.Reverse(paths)
	cas, err := openCassette(c.ctx, paths...)
	if err != nil {
		return false
	}
	cas.isSaves = true
	c.offer(cas, "Playing what the Spectrum has saved, newest first")
	return true
}

// offerEarlierTape puts back the tape that the saves took the place of. The editor, which finds its files by name,
// is offered every earlier tape. Another program might load the wrong side of one.
func (c *Controller) offerEarlierTape() bool {
	d := &c.current.deck
	var candidates []*cassette
	switch {
	case c.current.gamePanel.Editor():
		candidates = d.earlier
	case d.cassette != nil && d.cassette.isSaves:
		candidates = d.earlier[:min(len(d.earlier), 1)]
	}
	for _, cas := range candidates {
		if !slices.Contains(d.offered, cas) {
			c.offer(cas, "Playing "+filepath.Base(cas.paths[0])+" again, from its start")
			return true
		}
	}
	return false
}

func (c *Controller) offer(cas *cassette, news string) {
	inst := c.current
	inst.insert(cas)
	inst.deck.offered = append(inst.deck.offered, cas)
	inst.deck.withoutTape = 0
	c.say(news)
}

// findTape finds a tape for a LOAD that has none to play, or else asks for one.
func (c *Controller) findTape() {
	if c.offerSaves() || c.offerEarlierTape() {
		return
	}
	c.post("no tape", Notice{
		Text:   "The Spectrum is waiting for a tape. Drop one on the window, or press Esc to stop.",
		Button: tabpage.Button{Label: "Insert…", Do: c.chooseTape},
	}, 0)
}

// Insert puts a tape in the deck of the running machine.
func (c *Controller) Insert(path string) {
	path = disk.Absolute(path)
	c.inBackground(func() func() {
		cas, err := openCassette(c.ctx, path)
		return func() {
			if !c.report(err) {
				c.inserted(cas)
			}
		}
	})
}

func (c *Controller) inserted(cas *cassette) {
	c.current.insert(cas)
	c.remember(cas.paths[0])
	c.post("news", Notice{
		Text:   filepath.Base(cas.paths[0]) + " is in the deck, and plays when the Spectrum loads",
		Button: tabpage.Button{Label: "Reset and load it", Do: func() { c.start(c.opener(cas.paths[0]), cas.paths[0]) }},
	}, 2*noticeLasts)
}

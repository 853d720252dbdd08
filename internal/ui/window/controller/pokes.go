package controller

import (
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/load/media/pok"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

// trainer is a cheat from a .pok file.
type trainer struct {
	pok.Trainer
	// replaced holds the bytes that were there before it was turned on, and is nil while it is off.
	replaced []byte
}

func (c *Controller) offerTrainers(name string, trainers []pok.Trainer) {
	c.current.trainers = nil
	for _, t := range trainers {
		c.current.trainers = append(c.current.trainers, &trainer{Trainer: t})
	}
	c.Select(Files)
	c.say(name + ": click a cheat to turn it on")
}

func (c *Controller) trainerRows() []tabpage.Row {
	if len(c.current.trainers) == 0 {
		return nil
	}
	rows := []tabpage.Row{{Style: tabpage.Heading, Text: "Cheats"}}
	for i, t := range c.current.trainers {
		row := tabpage.Row{
			Style: tabpage.Item,
			Text:  plaintext.Printable(t.Name),
			Value: "off",
			Do:    func() { c.report(c.turnOn(t, 0)) },
		}
		switch {
		case t.replaced != nil:
			row.Marked = true
			row.Value = "on"
			row.Do = func() { c.turnOff(t) }
		case slices.ContainsFunc(t.Pokes, func(p pok.Poke) bool { return p.Value == pok.Ask }):
			row.Value = "needs a value"
			row.Do = nil
			row.Fill = fmt.Sprintf("cheat %d ", i+1)
		}
		rows = append(rows, row)
	}
	return rows
}

// turnOn makes all of a trainer's pokes, or none. The answer is for those that leave the value to the user.
func (c *Controller) turnOn(t *trainer, answer byte) error {
	if err := t.Check(); err != nil {
		return err
	}
	c.turnOff(t)
	m := c.current.machine
	t.replaced = []byte{}
	for _, p := range t.Pokes {
		t.replaced = append(t.replaced, m.Memory()[p.Address])
		if p.Value == pok.Ask {
			p.Value = uint16(answer)
		}
		m.Poke(p.Address, byte(p.Value))
	}
	return nil
}

func (c *Controller) turnOff(t *trainer) {
	for i, old := range slices.Backward(t.replaced) {
		c.current.machine.Poke(t.Pokes[i].Address, old)
	}
	t.replaced = nil
	c.current.markUsed()
}

package controller

import (
	"errors"
	"fmt"

	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
)

// pasting is the state of a paste whose text has not come yet.
type pasting struct {
	active bool
	// later holds the keys that were pressed meanwhile, which belong after the text.
	later []keyboard.Event
}

// paste reads the clipboard in the background, since the program that owns it may be slow or stopped.
func (c *Controller) paste() {
	if c.pasting.active {
		return
	}
	c.pasting.active = true
	read := c.options.Clipboard
	c.inBackground(func() func() {
		text, err := read(c.ctx)
		return func() {
			if err == nil {
				err = c.insertText(text)
			}
			if err != nil {
				c.report(fmt.Errorf("nothing was pasted: %w", err))
			}
			later := c.pasting.later
			c.pasting = pasting{}
			for _, e := range later {
				c.Key(e)
			}
		}
	})
}

func (c *Controller) insertText(text string) error {
	switch {
	case text == "":
		return errors.New("the clipboard holds no text")
	case c.Focused() || c.Drawing() != nil:
		c.Focus(true)
		c.Line().Insert(text)
		return nil
	}
	c.current.markUsed()
	return c.current.keys.Paste(text)
}

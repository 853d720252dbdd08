package controller

import (
	"slices"
	"strings"
	"time"

	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

const (
	maxNotices     = 3
	maxNoticeLines = 4
	noticeLasts    = 5 * time.Second
	errorLasts     = 20 * time.Second
)

// Notice is a message over the screen.
type Notice struct {
	Text    string
	IsError bool
	// Button, if it has a label, is what the user may want to do about it.
	Button tabpage.Button

	// topic is shared by notices that replace each other.
	topic string
	// until is when it goes, or zero if it stays until it is dismissed.
	until time.Time
}

// Notices returns the messages on show, oldest first.
func (c *Controller) Notices() []*Notice { return c.notices }

// Dismiss takes a notice away.
func (c *Controller) Dismiss(notice *Notice) { c.withdraw(notice.topic) }

func (c *Controller) withdraw(topic string) {
	c.removeNotices(func(n *Notice) bool { return n.topic == topic })
}

func (c *Controller) expireNotices() {
	c.removeNotices(func(n *Notice) bool { return !n.until.IsZero() && c.now.After(n.until) })
}

func (c *Controller) removeNotices(unwanted func(*Notice) bool) {
	before := len(c.notices)
	c.notices = slices.DeleteFunc(c.notices, unwanted)
	if len(c.notices) != before {
		c.changed()
	}
}

// post shows a notice for some time, or with 0 until it is withdrawn.
func (c *Controller) post(topic string, notice Notice, lasts time.Duration) {
	lines := strings.SplitN(notice.Text, "\n", maxNoticeLines+1)
	if len(lines) > maxNoticeLines {
		lines[maxNoticeLines] = "…"
	}
	notice.Text = plaintext.PrintableLines(strings.Join(lines, "\n"))
	notice.topic = topic
	if lasts > 0 {
		notice.until = c.now.Add(lasts)
	}
	c.withdraw(topic)
	if len(c.notices) == maxNotices {
		// Drop a timed notice before one that stays until it is dismissed.
		oldest := max(slices.IndexFunc(c.notices, func(n *Notice) bool { return !n.until.IsZero() }), 0)
		c.notices = slices.Delete(c.notices, oldest, oldest+1)
	}
	c.notices = append(c.notices, &notice)
	c.changed()
}

// say shows a notice of success.
func (c *Controller) say(text string) { c.post("news", Notice{Text: text}, noticeLasts) }

// report shows an error, and reports whether there was one.
func (c *Controller) report(err error) bool {
	if err != nil {
		c.post("error", Notice{Text: err.Error(), IsError: true}, errorLasts)
	}
	return err != nil
}

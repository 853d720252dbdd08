package controller

import (
	"slices"
	"strings"
	"time"

	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

const (
	mostNotices     = 3
	mostNoticeLines = 4
	noticeLasts     = 5 * time.Second
	errorLasts      = 20 * time.Second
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
func (d *Controller) Notices() []*Notice { return d.notices }

// Dismiss takes a notice away.
func (d *Controller) Dismiss(notice *Notice) { d.withdraw(notice.topic) }

func (d *Controller) withdraw(topic string) {
	d.removeNotices(func(n *Notice) bool { return n.topic == topic })
}

func (d *Controller) expireNotices() {
	d.removeNotices(func(n *Notice) bool { return !n.until.IsZero() && d.now.After(n.until) })
}

func (d *Controller) removeNotices(unwanted func(*Notice) bool) {
	before := len(d.notices)
	if d.notices = slices.DeleteFunc(d.notices, unwanted); len(d.notices) != before {
		d.changed()
	}
}

// post shows a notice for some time, or with 0 until it is withdrawn.
func (d *Controller) post(topic string, notice Notice, lasts time.Duration) {
	lines := strings.SplitN(notice.Text, "\n", mostNoticeLines+1)
	if len(lines) > mostNoticeLines {
		lines[mostNoticeLines] = "…"
	}
	notice.Text, notice.topic = plaintext.PrintableLines(strings.Join(lines, "\n")), topic
	if lasts > 0 {
		notice.until = d.now.Add(lasts)
	}
	d.withdraw(topic)
	if len(d.notices) == mostNotices {
		// One that would have gone by itself makes way, before one that waits for the user.
		oldest := max(slices.IndexFunc(d.notices, func(n *Notice) bool { return !n.until.IsZero() }), 0)
		d.notices = slices.Delete(d.notices, oldest, oldest+1)
	}
	d.notices = append(d.notices, &notice)
	d.changed()
}

// say tells of something that went well.
func (d *Controller) say(text string) { d.post("news", Notice{Text: text}, noticeLasts) }

// report shows an error, and reports whether there was one.
func (d *Controller) report(err error) bool {
	if err != nil {
		d.post("error", Notice{Text: err.Error(), IsError: true}, errorLasts)
	}
	return err != nil
}

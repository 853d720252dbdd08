package z80

// While I points at a page marked WatchRefresh, every address has the mark refreshing. That sends each
// fetch to markedFetch and turns off the short cuts, and costs nothing the rest of the time.

func (c *CPU) refreshWatched() bool { return c.marks[c.refreshPage]&WatchRefresh != 0 }

// setI leaves any unmarking to the next run, since a program may change I very often.
func (c *CPU) setI(i uint8) {
	c.refreshPage = uint16(i) << 8
	if !c.showsRefresh && c.refreshWatched() {
		c.toggleRefresh()
	}
}

func (c *CPU) toggleRefresh() {
	c.showsRefresh = !c.showsRefresh
	if c.showsRefresh {
		c.Mark(0, 0xffff, refreshing)
	} else {
		c.Unmark(0, 0xffff, refreshing)
	}
}

// showRefresh tells the Bus of the refresh in a fetch that starts at t.
func (c *CPU) showRefresh(pc uint16, t int) {
	if c.refreshWatched() && c.Bus != nil {
		c.beforeBus(pc)
		c.Bus.Watch(Cycle{Kind: Refresh, Address: c.refreshAddress(), T: t})
	}
}

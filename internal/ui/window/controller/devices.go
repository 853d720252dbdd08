package controller

import (
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
	"github.com/zxgac/zxgac/spectrum"
)

var joystickNames = [...]string{
	spectrum.NoKeyJoystick: "Kempston", spectrum.Sinclair1: "Sinclair 1", spectrum.Sinclair2: "Sinclair 2", spectrum.Cursor: "Cursor",
}

// deviceRows lists what can be plugged in. A click changes it for this machine and for the files that are opened later.
func (c *Controller) deviceRows() []tabpage.Row {
	m := c.current.machine
	now := m.Options()
	row := func(name, value string, change func(*spectrum.Options)) tabpage.Row {
		return tabpage.Row{Style: tabpage.Item, Text: name, Value: value, Do: func() {
			options := m.Options()
			change(&options)
			m.SetOptions(options)
			change(&c.options.Boot.Machine)
			c.current.markUsed()
		}}
	}
	joystick := joystickNames[now.KeyJoystick]
	next := (now.KeyJoystick + 1) % spectrum.KeyJoystick(len(joystickNames))
	if now.KeyJoystick == spectrum.NoKeyJoystick && !now.Kempston {
		joystick = "none"
		next = spectrum.NoKeyJoystick
	}
	return []tabpage.Row{
		{Style: tabpage.Heading, Text: "Plugged in"},
		row("Joystick", joystick, func(o *spectrum.Options) {
			o.KeyJoystick = next
			o.Kempston = next == spectrum.NoKeyJoystick
		}),
		row("AY sound chip", onOrOff(now.AY), func(o *spectrum.Options) { o.AY = !now.AY }),
		row("ZX Printer", onOrOff(now.Printer), func(o *spectrum.Options) { o.Printer = !now.Printer }),
	}
}

func onOrOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

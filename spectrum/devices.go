package spectrum

import "slices"

// device is something that plugs into the edge connector. A field of [Options] plugs it in.
//
// To add one, give it that field, a flat value in [board] for its state, and a line in [Options.devices].
// Clones and checkpoints then carry it. The device itself holds nothing, so machines share it.
// [Machine.saveDevices] and [Machine.restoreDevices] carry it in snapshots.
type device interface {
	// attach sets any hooks that the device needs, and returns a function that removes them.
	attach(m *Machine) (remove func())
	// in answers a read at T-state t, if the port is the device's.
	in(m *Machine, port uint16, t int) (value byte, answers bool)
	// out sees every write.
	out(m *Machine, port uint16, value byte, t int)
	// endFrame brings the device up to the end of the frame.
	endFrame(m *Machine)
	// reset is the RESET line. It also comes when the device is unplugged.
	reset(m *Machine)
}

func (o Options) devices() []device {
	var list []device
	if o.Printer {
		list = append(list, printerDevice{})
	}
	if o.AY {
		list = append(list, ayDevice{})
	}
	return list
}

// plugIn connects the devices that the options name, in place of any others.
func (m *Machine) plugIn() {
	for _, remove := range m.deviceHooks {
		remove()
	}
	m.deviceHooks = nil
	m.devices = m.options.devices()
	for _, d := range m.devices {
		m.deviceHooks = append(m.deviceHooks, d.attach(m))
	}
}

// changeDevices follows a change of options.
func (m *Machine) changeDevices() {
	wanted := m.options.devices()
	if slices.Equal(wanted, m.devices) {
		return
	}
	for _, d := range m.devices {
		if !slices.Contains(wanted, d) {
			d.reset(m)
		}
	}
	m.plugIn()
}

// deviceIn adds the devices' answers to what the rest of the machine gives. Of two answers, a low bit wins.
// If floating is set, nothing else has answered.
func (m *Machine) deviceIn(port uint16, t int, value byte, floating bool) byte {
	for _, d := range m.devices {
		answer, answers := d.in(m, port, t)
		switch {
		case answers && floating:
			value = answer
			floating = false
		case answers:
			value &= answer
		}
	}
	return value
}

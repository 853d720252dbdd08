package tape

// isNoise reports a recording that holds nothing that could be data.
func isNoise(one []Block) bool {
	t := &Tape{Blocks: one}
	return one[0].kind == kindRecording && !hasToneAndData(t) && !hasBits(t)
}

// hasToneAndData reports a steady tone that leads to something else.
func hasToneAndData(t *Tape) bool {
	const minData, maxNote = 128, 4 * romPilot
	var previous, mean uint64
	var steady, data int
	toneHeard := false
	e := newEdges(t)
	for length := e.next(); length > 0 && data < minData; previous, length = length, e.next() {
		if wave := previous + length; wave < maxNote && wave*4 > mean*3 && wave*4 < mean*5 {
			steady++
		} else {
			steady, mean = 0, wave
		}
		toneHeard = toneHeard || steady >= minTone
		if toneHeard && steady < minTone/8 {
			data++
		}
	}
	return data >= minData
}

// hasBits reports an unbroken run of pairs of pulses, of more than one length. Data needs no pilot tone.
func hasBits(t *Tape) bool {
	const minPulses, minChanges = 48, 2
	var pulses, changes int
	e := newEdges(t)
	before := e.next()
	length := e.next()
	for after := e.next(); after > 0; after = e.next() {
		pulses++
		if !isPaired(before, length, after) {
			pulses, changes = 0, 0
		} else if 2*max(before, length) > 3*min(before, length) {
			changes++
		}
		if pulses >= minPulses && changes >= minChanges {
			return true
		}
		before, length = length, after
	}
	return false
}

package tape

import (
	"fmt"

	"github.com/zxgac/zxgac/internal/base/plaintext"
)

var kindNames = [...]string{
	kindInfo: "info", kindStandard: "standard", kindTurbo: "turbo", kindPureData: "pure data",
	kindTone: "tone", kindPulses: "pulses", kindGeneralized: "generalized", kindRecording: "recording",
	kindPause: "pause", kindStop: "stop", kindLevel: "level", kindJump: "jump",
	kindLoop: "loop", kindLoopEnd: "loop end", kindCall: "call", kindReturn: "return",
}

// Kind names the sort of block: standard, turbo, pure data, tone, pulses, generalized, recording,
// pause, stop, level, jump, loop, loop end, call, return or info.
func (b Block) Kind() string { return kindNames[b.kind] }

// String describes the block in one line that is safe for a terminal.
func (b Block) String() string {
	switch b.kind {
	case kindStandard, kindTurbo:
		return b.describeData()
	case kindPureData:
		return "Pure data, " + counted(len(b.data), "byte")
	case kindPulses:
		return "Sequence of " + counted(b.countPulses(), "pulse")
	case kindRecording:
		return "Recording of " + counted(b.countPulses(), "pulse")
	case kindPause:
		return fmt.Sprintf("Pause of %d ms", b.pause/millisecond)
	}
	return plaintext.Printable(plaintext.OneLine(b.text))
}

func (b *Block) describeData() string {
	text := "Fragment, " + counted(len(b.data), "byte")
	payload, intact := b.Payload()
	if h, ok := b.Header(); ok {
		text = h.String()
	} else if payload != nil {
		text = fmt.Sprintf("Data, flag %d, %s", b.data[0], counted(len(payload), "byte"))
	}
	switch {
	case !b.Standard():
		// A custom loader has its own idea of a flag and a checksum.
		return "Turbo data, " + counted(len(b.data), "byte")
	case payload != nil && !intact:
		return text + " (bad checksum)"
	}
	return text
}

func (b *Block) countPulses() (count int) {
	for codes := b.signal.codes; len(codes) > 0; {
		var r run
		r, codes = nextRun(codes)
		if r.length > 0 {
			count += int(r.count)
		}
	}
	return count
}

func counted(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

package tape

import (
	"fmt"
	"strings"

	"github.com/zxgac/zxgac/internal/files"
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
		return fmt.Sprintf("Pure data, %d bytes", len(b.data))
	case kindPulses:
		return fmt.Sprintf("Sequence of %d pulses", b.countPulses())
	case kindRecording:
		return fmt.Sprintf("Recording of %d pulses", b.countPulses())
	case kindPause:
		return fmt.Sprintf("Pause of %d ms", b.pause/millisecond)
	}
	return files.Printable(strings.Join(strings.Fields(b.text), " "))
}

func (b *Block) describeData() string {
	text := fmt.Sprintf("Fragment, %d bytes", len(b.data))
	payload, intact := b.Payload()
	if h, ok := b.Header(); ok {
		text = h.String()
	} else if payload != nil {
		text = fmt.Sprintf("Data, flag %d, %d bytes", b.data[0], len(payload))
	}
	switch {
	case !b.Standard():
		// A custom loader has its own idea of a flag and a checksum.
		return fmt.Sprintf("Turbo data, %d bytes", len(b.data))
	case payload != nil && !intact:
		return text + " (bad checksum)"
	}
	return text
}

func (b *Block) countPulses() (count uint64) {
	for codes := b.signal.codes; len(codes) > 0; {
		var r run
		if r, codes = nextRun(codes); r.length > 0 {
			count += uint64(r.count)
		}
	}
	return count
}

package picture

import (
	"fmt"

	"github.com/zxgac/zxgac/gac"
)

// MaxDepth is how deep CALLs can nest. The engine sets no limit, but each level takes 14 bytes
// of a machine stack that has the ROM's channel table just below it.
const MaxDepth = 15

// SafeDepth is how deep CALLs can nest with stack to spare for an interrupt. Any deeper, and the original engine's
// fate depends on when one comes.
const SafeDepth = 13

// Times in T-states.
const (
	hangTime    int64 = 20_000 * 69_888 // 20,000 frames
	glimpseTime       = hangTime / 100  // how much is drawn of a picture that hangs
	totalTime         = 36 * hangTime   // four hours
)

// Kind is a way in which drawing goes wrong.
type Kind uint8

// The kinds of fault. All but Stray are the end of the game in progress.
const (
	// Stray is a fill that can leave the screen and paint other memory. The engine often survives it.
	// Draw does the part that lies on the screen.
	Stray Kind = iota + 1
	// ROMError is an operand that the ROM refuses, upon which the engine starts a new game.
	ROMError
	// Crash is an unknown command, or CALLs nested beyond MaxDepth.
	Crash
	// Hang is a tree of CALLs that would take more than about 20,000 frames.
	Hang
)

// Fatal reports whether play cannot go on.
func (k Kind) Fatal() bool { return k > Stray }

// Fault is the first fatal thing that the engine would meet in a picture, or else the first stray fill.
type Fault struct {
	Kind    Kind
	Picture uint16 // where the command lies, which may be in a called picture
	Command int    // counted from 1
	Reason  string
}

// Fatal reports whether play cannot go on. A nil Fault is not fatal.
func (f *Fault) Fatal() bool { return f != nil && f.Kind.Fatal() }

func (f *Fault) Error() string {
	return fmt.Sprintf("picture %d, command %d: %s", f.Picture, f.Command, f.Reason)
}

// CommandFault says what is wrong with one command in itself. The kind is zero if nothing is.
func CommandFault(c gac.Command) (kind Kind, reason string) {
	kind, reason = commandFault(c)
	switch kind {
	case 0:
		return 0, ""
	case Crash:
		return kind, fmt.Sprintf("code %d %s", uint8(c.Op), reason)
	case ROMError:
		reason += ": the ROM reports an error, which restarts the game"
	}
	return kind, c.String() + " " + reason
}

func commandFault(c gac.Command) (Kind, string) {
	a := c.Args
	switch c.Op {
	case gac.DrawPlot, gac.DrawLine, gac.DrawRect:
		if a[1] > Top || c.Op == gac.DrawRect && a[3] > Top {
			return ROMError, "has a point above y = 175"
		}
	case gac.DrawFill, gac.DrawBGFill, gac.DrawShade:
		if a[1] > Top || a[1] == 0 {
			return Stray, "starts outside the picture, and can paint over memory beyond the screen"
		}
	case gac.DrawInk, gac.DrawPaper:
		if a[0] > Contrast {
			return ROMError, "is not 0 to 9"
		}
	case gac.DrawFlash, gac.DrawBright:
		if a[0] > 1 && a[0] != Transparent {
			return ROMError, "is not 0, 1 or 8"
		}
	default:
		if !c.Op.Valid() {
			return Crash, "is no command, and crashes the engine"
		}
	}
	return 0, ""
}

// duration estimates the T-states that the engine spends on a command. It is rough: it only has to detect a hang.
func duration(c gac.Command) int64 {
	const (
		perCommand = 200
		perPoint   = 750
		perBorder  = 5_600
		// Pixels can be filled only once, so FILL and SHADE average little in a long picture.
		// BGFILL can repaint the same area each time.
		perFill       = 2_000
		perBackground = 200_000
	)
	width, _ := span(int(c.Args[0]), int(c.Args[2]))
	height, _ := span(int(c.Args[1]), int(c.Args[3]))
	switch c.Op {
	case gac.DrawPlot:
		return perCommand + perPoint
	case gac.DrawLine:
		return perCommand + perPoint*int64(1+max(width, height))
	case gac.DrawRect:
		return perCommand + perPoint*int64(4+2*width+2*height)
	case gac.DrawEllipse:
		return perCommand + perPoint*int64(160+3*width+3*height)
	case gac.DrawFill, gac.DrawShade:
		return perFill
	case gac.DrawBGFill:
		return perBackground
	case gac.DrawBorder:
		return perBorder
	case gac.DrawCall, gac.DrawInk, gac.DrawPaper, gac.DrawFlash, gac.DrawBright:
		return 5 * perCommand
	}
	return perCommand
}

// survey works out how each picture ends. Pictures have no branches, so that depends only on the depth of the call.
type survey struct {
	set   *Set
	known map[call]outcome
	path  []uint16
}

type call struct {
	number uint16
	depth  int
}

type outcome struct {
	time  int64
	depth int
	fault *Fault
}

func (s *Set) findFaults() {
	v := survey{set: s, known: map[call]outcome{}}
	for _, number := range s.numbers {
		result := v.outcome(number)
		if result.fault != nil {
			s.faults[number] = result.fault
		}
		s.depths[number] = result.depth
		if result.time > hangTime {
			result.time = glimpseTime
		}
		s.time += result.time
	}
}

func (v *survey) outcome(number uint16) outcome {
	key := call{number, len(v.path)}
	result, ok := v.known[key]
	if ok {
		return result
	}
	v.path = append(v.path, number)
	for i, c := range v.set.commands[number] {
		step := v.step(c, Fault{Picture: number, Command: i + 1})
		result.time += step.time
		result.depth = max(result.depth, step.depth)
		if result.time > hangTime {
			step.fault = &Fault{Hang, number, i + 1, "drawing would take more than six minutes"}
		}
		if result.fault == nil || step.fault.Fatal() {
			result.fault = step.fault
		}
		if result.fault.Fatal() {
			break
		}
	}
	v.path = v.path[:len(v.path)-1]
	v.known[key] = result
	return result
}

func (v *survey) step(c gac.Command, place Fault) (result outcome) {
	kind, reason := CommandFault(c)
	if c.Op == gac.DrawCall && v.set.Has(c.Target()) {
		if len(v.path) <= MaxDepth {
			result = v.outcome(c.Target())
			result.depth++
		} else {
			kind = Crash
			reason = fmt.Sprintf("%v %s, which overflows the stack", c, v.whyDeep(c.Target()))
		}
	}
	if kind != 0 {
		result.fault = &Fault{kind, place.Picture, place.Command, reason}
	}
	result.time += duration(c)
	return result
}

func (v *survey) whyDeep(target uint16) string {
	for _, caller := range v.path {
		if caller == target {
			return "makes the picture call itself"
		}
	}
	return fmt.Sprintf("is nested more than %d deep", MaxDepth)
}

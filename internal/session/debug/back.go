package debug

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/session/steps"
)

func (d *Debugger) back(argument string) error {
	word, rest := cutWord(argument)
	if word == "" || isNumber(word) {
		instructions, err := count(argument, maxSteps)
		if err != nil {
			return err
		}
		return d.backBy(instructions)
	}
	kinds := []string{"opcode", "condition", "fired", "turn", "break"}
	goals := [][]*point{
		{opcodePoint()}, {conditionPoint()}, {firedPoint()},
		{turnPoint(func(end trace.End) bool { return end == trace.EndPrompt })}, d.points,
	}
	kind := slices.Index(kinds, word)
	if kind < 0 {
		return fmt.Errorf("%.40q is not a number, opcode, condition, fired, turn or break%s", word, game.Suggest(word, kinds))
	}
	times, err := count(rest, maxSteps)
	if err != nil {
		return err
	}
	return d.backTo(goals[kind], times)
}

func (d *Debugger) backBy(instructions int) error {
	if err := d.replayBack(instructions); err != nil {
		return err
	}
	var goal checkpoint
	d.shadow.save(&goal)
	d.moveTo(&goal)
	return d.report(nil)
}

// replayBack leaves the shadow some instructions before the present.
func (d *Debugger) replayBack(instructions int) error {
	const fewestInAFrame = 1000
	left := instructions
	for end := d.now(); ; {
		from := d.history.before(end)
		if from == nil {
			return steps.Unmet{Err: fmt.Errorf("the history holds only %s", plaintext.Count(instructions-left, "instruction"))}
		}
		if d.history.nmiEndsAt(end) {
			d.history.rewind(d.shadow, from)
			left--
			if left == 0 {
				return nil
			}
			end = from.at
			continue
		}
		// Whole frames run much faster than single steps, so only as many as may be needed are stepped through.
		frames := min(uint64(left/fewestInAFrame+1), checkpointFrames, end.frame())
		d.history.rewind(d.shadow, from)
		for d.shadow.m.Frames() < end.frame()-frames && d.yieldInReplay() == nil {
			d.shadow.m.RunFrame()
		}
		if err := d.yieldInReplay(); err != nil {
			return err
		}
		var start checkpoint
		d.shadow.save(&start)
		found := 0
		for ; d.shadow.now() < end; found++ {
			d.shadow.m.Step()
		}
		if found >= left {
			d.history.rewind(d.shadow, &start)
			for range found - left {
				d.shadow.m.Step()
			}
			return nil
		}
		left -= found
		end = start.at
		d.showProgress()
	}
}

// backTo goes back to an earlier hit of some points.
func (d *Debugger) backTo(points []*point, times int) error {
	found := pastHit{checkpoint: checkpoint{at: d.now()}}
	for range times {
		if err := d.lastHit(points, &found); err != nil {
			return err
		}
	}
	d.moveTo(&found.checkpoint)
	d.hits = found.hits
	return d.report(nil)
}

// pastHit is a moment at which points were hit.
type pastHit struct {
	checkpoint
	hits []hit
}

// lastHit finds the last hit before the one that it is given, and puts it in its place.
func (d *Debugger) lastHit(points []*point, found *pastHit) error {
	r, latest := d.shadow, found.at
	defer r.arm(points...)()
	r.began = math.MaxUint64
	for end := latest; found.at == latest; {
		from := d.history.before(end)
		if from == nil {
			return steps.Unmet{Err: errors.New("the history holds no earlier one")}
		}
		d.history.rewind(r, from)
		for r.now() <= end && !d.history.nmiEndsAt(end) {
			if err := d.yieldInReplay(); err != nil {
				return err
			}
			r.hits = nil
			// Past the end of its stretch, the replay lacks whatever the user changed there.
			r.m.RunFrame()
			if r.confirm() && r.now() <= end && r.now() < latest {
				r.save(&found.checkpoint)
				found.hits = r.hits
			}
		}
		end = from.at
		d.showProgress()
	}
	return nil
}

// moveTo makes an earlier moment the present.
func (d *Debugger) moveTo(to *checkpoint) {
	d.history.cut(d.now(), to.at)
	d.forgetPlace()
	// A change that the user made at that very moment stays, so that going back only ever undoes time.
	if last := d.history.latest(); last.at == to.at && last.pinned {
		to = last
	}
	d.history.rewind(d.target, to)
	if d.attached != nil {
		d.attached.wentBack()
	}
}

// forgetPlace drops what belongs to a moment that the machine has left.
func (d *Debugger) forgetPlace() {
	d.runner.Keyboard().Cancel()
	d.lines = nil
	d.hits = nil
	d.printed = 0
	d.tables.shown = gac.ConditionID{}
}

// lastInstruction returns the address of the instruction that has just run.
func (d *Debugger) lastInstruction() (address uint16, ok bool) {
	if d.replayBack(1) != nil {
		return 0, false
	}
	return d.shadow.m.PC(), true
}

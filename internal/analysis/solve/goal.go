package solve

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
	"github.com/zxgac/zxgac/internal/base/plaintext"
)

// Goal says what one turn must do. Every part that is not zero must hold in that turn.
type Goal struct {
	Message uint8  // is printed
	Room    uint16 // is where the turn leaves the player
	Score   uint8  // or more

	// Conditions, by their places in interp.Game.Conditions. One of exit or of fire is enough, and one of fault.
	exit  []int // ends the game
	fire  []int // fires
	fault []int // causes a run-time error

	anyOf []*Goal // endings, of which one is enough; it stands in place of all the above

	// For an ending.
	deaths   map[mention]bool // a turn that shows one of these texts does not meet it
	endsPart bool

	// For the ending that is taken for the win.
	isWin     bool
	anyWin    *Goal    // this or any other that reads like a win, if there are others
	unclear   *Goal    // the others that may be wins, though nothing says so
	runnersUp []Ending // to be tried if it turns out to be a death
	guessed   bool     // it may be no win, or the game may have a win that is no ending
	goesOn    bool     // the game does not stop there

	// handover is what must hold as well, for the next part of the game to be won.
	handover []need

	precautions []need // only steer the search
}

// IsZero reports whether the goal asks for nothing.
func (g *Goal) IsZero() bool {
	return g.Message == 0 && g.Room == 0 && g.Score == 0 && !g.isEnding() && g.fault == nil && g.anyOf == nil
}

// widest returns what must be out of reach before the game can be called lost.
func (g *Goal) widest() *Goal { return cmp.Or(g.anyWin, g) }

// members returns the goals of which one is enough.
func (g *Goal) members() []*Goal {
	if g.anyOf != nil {
		return g.anyOf
	}
	return []*Goal{g}
}

func (g *Goal) isEnding() bool { return g.exit != nil || g.fire != nil }

// NewGoal takes a message and a room by number or by name. Either may be empty.
func (s *Solver) NewGoal(message, room string, score uint8) (Goal, error) {
	goal := Goal{Score: score}
	if message != "" {
		n, err := s.game.Resolve(gac.RefMessage, message)
		if err != nil || s.game.DB.Message(n) == nil {
			return goal, fmt.Errorf("the game has no message %.40s", plaintext.Printable(message))
		}
		goal.Message = uint8(n)
	}
	if room != "" {
		n, err := s.game.Resolve(gac.RefRoom, room)
		if err != nil || s.game.DB.Room(n) == nil {
			return goal, fmt.Errorf("the game has no room %.40s", plaintext.Printable(room))
		}
		goal.Room = uint16(n)
	}
	return goal, nil
}

func (g *Goal) target(m *relax.Model) (t relax.Target) {
	if g.anyOf != nil {
		t = relax.Target{nil}
		for _, member := range g.anyOf {
			t[0] = append(t[0], member.target(m)[0]...)
		}
	}
	if g.Message != 0 {
		t = append(t, m.Message(g.Message)...)
	}
	if g.Room != 0 {
		t = append(t, m.Entered(g.Room)...)
	}
	if g.Score != 0 {
		t = append(t, m.Score(g.Score)...)
	}
	if g.isEnding() {
		t = append(t, slices.Concat(m.Exit(g.exit...)[0], m.Fired(g.fire...)[0]))
	}
	if g.fault != nil {
		t = append(t, m.Fault(g.fault[0])...)
	}
	for _, n := range slices.Concat(g.handover, g.precautions) {
		t = append(t, m.Holds(n.variable, n.holds)...)
	}
	return t
}

// turn is what one command did, its questions included.
type turn struct {
	end      trace.End
	cause    int // the condition at fault, or -1
	fired    []int
	messages []uint8
	rooms    []uint16 // that were described
	asked    []gac.Op // SAVE, LOAD and QUIT
}

// exitsBy reports whether one of some conditions got to its EXIT, even if the final score then failed to print.
func (t *turn) exitsBy(conditions []int, s *gac.State) bool {
	over := t.end == trace.EndOver || t.end == trace.EndError && s.Flags()&gac.FlagOver != 0
	return over && len(t.fired) > 0 && slices.Contains(conditions, t.fired[len(t.fired)-1])
}

func (t *turn) prints(message uint8) bool {
	return slices.Contains(t.messages, message) || message == gac.MessagePressAKey && t.end == trace.EndOver
}

// met reports whether a turn meets the goal. If only a death keeps it from doing so, it is fatal.
func (g *Goal) met(t *turn, s *gac.State) (met, fatal bool) {
	for _, n := range g.handover {
		if !n.holds(n.variable.Read(s)) {
			return false, false
		}
	}
	if g.anyOf == nil {
		if !g.happens(t, s) {
			return false, false
		}
		fatal = g.deaths != nil && slices.ContainsFunc(mentions(t.messages, t.rooms), func(m mention) bool { return g.deaths[m] })
		return !fatal, fatal
	}
	for _, member := range g.anyOf {
		met, dies := member.met(t, s)
		if met {
			return true, false
		}
		fatal = fatal || dies
	}
	return false, fatal
}

func (g *Goal) happens(t *turn, s *gac.State) bool {
	wanted := func(serial int) bool { return slices.Contains(g.fire, serial) }
	switch {
	case g.isEnding() && !t.exitsBy(g.exit, s) && !slices.ContainsFunc(t.fired, wanted),
		g.fault != nil && (t.end != trace.EndError || !slices.Contains(g.fault, t.cause)),
		g.Message != 0 && !t.prints(g.Message),
		g.Room != 0 && s.Room() != g.Room:
		return false
	}
	return s.Counter(gac.CounterScore) >= g.Score && t.end != trace.EndHang
}

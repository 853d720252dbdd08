package interp

import (
	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
)

// stage is the part of the turn that comes next.
type stage uint8

const (
	stageFirstLook stage = iota
	stageHigh
	stageNextTurn
	stagePrompt
	stageParse
	stageCommand
	stageLow
	stageComplain
	stageEndCommand
	stageAnswer // to the question of a condition
)

// progress is all that must be remembered from one input to the next, besides the state and the buffers.
type progress struct {
	game       *Game
	end        trace.End // empty while it runs
	stage      stage
	afterTable stage
	table      *table
	condition  *condition // nil outside one
	next       int        // the condition's next instruction
	stack      [gac.StackDepth]uint16
	depth      int
	cursor     cursor
}

// outcome is what has happened since the last input.
type outcome struct {
	reason   trace.Reason
	text     []byte
	fired    []int
	messages []uint8
	rooms    []uint16
	picture  uint16
	holds    []trace.Hold
}

// machine is the interpreter that Engine and Runner share.
type machine struct {
	progress
	outcome
	state     *gac.State
	buffers   *trace.Buffers // nil if there is no text
	opcodes   *[gac.OpCount]func(*machine)
	store     trace.Store
	observer  func(trace.Step)
	afterStep func()
	answer    string
}

// restart sets a new game up, and runs it.
func (m *machine) restart(seed uint16) {
	m.progress = progress{game: m.game}
	*m.state = m.game.newGame
	m.state.SetSeed(seed)
	m.run(stageFirstLook)
}

// run plays until the game wants input or stops.
func (m *machine) run(from stage) {
	m.reason = ""
	m.picture = 0
	m.text = m.text[:0]
	m.fired = m.fired[:0]
	m.messages = m.messages[:0]
	m.rooms = m.rooms[:0]
	m.holds = m.holds[:0]
	m.end = ""
	m.stage = from
	defer func() {
		if m.end == trace.EndError || m.end == trace.EndHang {
			_ = recover() // from halt
		}
	}()
	for m.end == "" {
		m.stage = m.advance()
	}
}

// halt abandons the turn from any depth, as the original does by resetting its stack.
func (m *machine) halt(end trace.End, reason trace.Reason) {
	m.end, m.reason = end, reason
	panic(m)
}

func (m *machine) fail(reason trace.Reason) { m.halt(trace.EndError, reason) }

// advance plays the present stage and returns the next.
func (m *machine) advance() stage {
	switch m.stage {
	case stageFirstLook:
		m.look()
		return stageHigh
	case stageHigh:
		return m.runThen(m.game.high, stageNextTurn)
	case stageNextTurn:
		return m.nextTurn()
	case stagePrompt:
		m.newline()
		m.message(gac.MessagePrompt)
		m.end = trace.EndPrompt
		return stageParse
	case stageParse:
		m.parse()
		return stageCommand
	case stageCommand:
		return m.command()
	case stageLow:
		if m.flag(gac.FlagOver | gac.FlagWait) { // a local table that stops draws no complaint
			return stageEndCommand
		}
		return m.runThen(m.game.low, stageComplain)
	case stageComplain:
		m.complain()
		return stageEndCommand
	case stageEndCommand:
		if m.flag(gac.FlagOver) {
			m.end = trace.EndOver
		}
		return stageHigh
	default:
		m.takeAnswer()
		m.resumeTable()
		return m.afterTable
	}
}

func (m *machine) runThen(t *table, next stage) stage {
	m.afterTable = next
	m.runTable(t)
	return next
}

func (m *machine) nextTurn() stage {
	s := m.state
	if m.flag(gac.FlagOver) {
		m.end = trace.EndOver
		return stageNextTurn
	}
	s.SetTurns(s.Turns() + 1)
	if s.Noun2() != 0 {
		s.SetIt(s.Noun2())
	} else if s.Noun1() != 0 {
		s.SetIt(s.Noun1())
	}
	m.setWords(Command{})
	if m.flag(gac.FlagNewLine) {
		return stagePrompt
	}
	return stageParse
}

func (m *machine) parse() {
	p := parser{game: m.game, line: &m.buffers.Line, at: int(m.state.LinePointer() - trace.LineAddress)}
	command, last := p.next()
	m.state.SetLinePointer(trace.LineAddress + uint16(p.at))
	if last {
		m.setFlags(gac.FlagNewLine)
	}
	m.setWords(command)
}

func (m *machine) setWords(c Command) {
	s := m.state
	if c.Noun1 == gac.NounIt {
		c.Noun1 = s.It()
	}
	if c.Noun2 == gac.NounIt {
		c.Noun2 = s.It()
	}
	s.SetVerb(c.Verb)
	s.SetAdverb(c.Adverb)
	s.SetNoun1(c.Noun1)
	s.SetNoun2(c.Noun2)
}

// command takes an exit, or else starts on the room's conditions.
func (m *machine) command() stage {
	m.newline()
	here := m.here()
	if to, ok := here.exit(m.state.Verb()); ok {
		m.goTo(to)
		return stageHigh
	}
	m.clearFlags(gac.FlagMatched)
	if here.local != nil {
		return m.runThen(here.local, stageLow)
	}
	return m.runThen(m.game.low, stageComplain)
}

func (m *machine) complain() {
	switch s := m.state; {
	case m.flag(gac.FlagMatched):
	case s.Verb()|s.Adverb()|s.Noun1()|s.Noun2() == 0:
		m.message(gac.MessagePardon)
	default:
		m.message(gac.MessageCannot)
	}
}

// cause returns the condition that is running or waiting, if any.
func (m *machine) cause() gac.ConditionID {
	if m.condition == nil {
		return gac.ConditionID{}
	}
	return m.condition.id
}

func (m *machine) flag(anyOf gac.Flags) bool { return m.state.Flags()&anyOf != 0 }
func (m *machine) setFlags(f gac.Flags)      { m.state.SetFlags(m.state.Flags() | f) }
func (m *machine) clearFlags(f gac.Flags)    { m.state.SetFlags(m.state.Flags() &^ f) }

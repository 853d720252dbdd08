package debug

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/session"
	"github.com/zxgac/zxgac/internal/session/steps"
	"github.com/zxgac/zxgac/z80"
)

// variable is a name in expressions. One with no set can only be read, unless it is part of the game's state.
type variable struct {
	get     func(*target) int64
	set     func(*target, int64)
	highest int64
	// ofGame is set if it means something only while a game is played.
	ofGame bool
}

var variables = makeVariables()

func makeVariables() map[string]variable {
	all := map[string]variable{
		"t":       {get: func(r *target) int64 { return int64(r.m.TState()) }},
		"frame":   {get: func(r *target) int64 { return int64(r.m.Frames()) }},
		"clock":   {get: func(r *target) int64 { return int64(r.m.Clock()) }},
		"address": {get: func(r *target) int64 { return int64(r.access.address) }},
		"value":   {get: func(r *target) int64 { return int64(r.access.value) }},
		"old":     {get: func(r *target) int64 { return int64(r.access.old) }},
		"carried": {get: func(*target) int64 { return gac.Carried }},
		"nowhere": {get: func(*target) int64 { return gac.Nowhere }},

		"i":    register(func(s *z80.State) *uint8 { return &s.I }, 0, 0xFF),
		"r":    register(func(s *z80.State) *uint8 { return &s.R }, 0, 0xFF),
		"im":   register(func(s *z80.State) *uint8 { return &s.IM }, 0, 2),
		"iff1": latch(func(s *z80.State) *bool { return &s.IFF1 }),
		"iff2": latch(func(s *z80.State) *bool { return &s.IFF2 }),
	}
	for name, v := range session.Variables {
		all[name] = variable{ofGame: true, get: func(r *target) int64 { return int64(v.Get(r.gameState())) }}
	}
	for names, pair := range map[string]func(*z80.State) *uint16{
		"af a f":     func(s *z80.State) *uint16 { return &s.AF },
		"bc b c":     func(s *z80.State) *uint16 { return &s.BC },
		"de d e":     func(s *z80.State) *uint16 { return &s.DE },
		"hl h l":     func(s *z80.State) *uint16 { return &s.HL },
		"af' a' f'":  func(s *z80.State) *uint16 { return &s.AltAF },
		"bc' b' c'":  func(s *z80.State) *uint16 { return &s.AltBC },
		"de' d' e'":  func(s *z80.State) *uint16 { return &s.AltDE },
		"hl' h' l'":  func(s *z80.State) *uint16 { return &s.AltHL },
		"ix ixh ixl": func(s *z80.State) *uint16 { return &s.IX },
		"iy iyh iyl": func(s *z80.State) *uint16 { return &s.IY },
		"sp":         func(s *z80.State) *uint16 { return &s.SP },
		"pc":         func(s *z80.State) *uint16 { return &s.PC },
		"memptr":     func(s *z80.State) *uint16 { return &s.MemPtr },
	} {
		parts := [...]variable{register(pair, 0, 0xFFFF), register(pair, 8, 0xFF), register(pair, 0, 0xFF)}
		for i, name := range strings.Fields(names) {
			all[name] = parts[i]
		}
	}
	for bit, name := range strings.Fields("cf nf pf xf hf yf zf sf") {
		all[name] = register(func(s *z80.State) *uint16 { return &s.AF }, bit, 1)
	}
	return all
}

// register is some bits of a register, from one bit up.
func register[T uint8 | uint16](field func(*z80.State) *T, shift int, highest T) variable {
	mask := highest | highest>>1
	return variable{
		highest: int64(highest),
		get:     func(r *target) int64 { return int64(*field(new(r.m.Registers())) >> shift & mask) },
		set: func(r *target, value int64) {
			before := r.m.Registers()
			s := before
			*field(&s) = *field(&s)&^(mask<<shift) | T(value)<<shift
			s.Halted = s.Halted && s.PC == before.PC
			r.m.SetRegisters(s)
		},
	}
}

func latch(field func(*z80.State) *bool) variable {
	return variable{
		highest: 1,
		get:     func(r *target) int64 { return truth(*field(new(r.m.Registers()))) },
		set: func(r *target, value int64) {
			s := r.m.Registers()
			*field(&s) = value != 0
			r.m.SetRegisters(s)
		},
	}
}

// gameState returns the game's state in place.
func (r *target) gameState() *gac.State { return (*gac.State)(r.m.Memory()[gac.StateAddress:]) }

// stateLabels names the parts of a game's state, which every engine keeps at the same addresses.
var stateLabels = map[uint16]string{
	0xA1FD: "game_objects", 0xA403: "game_counters", 0xA481: "game_turns", 0xA483: "game_markers", 0xA4A3: "game_stack",
	0xA4E3: "game_verb", 0xA4E4: "game_adverb", 0xA4E5: "game_noun1", 0xA4E6: "game_noun2", 0xA4E7: "game_flags",
	0xA4E8: "game_code_pointer", 0xA4EA: "game_strength", 0xA4EB: "game_seed", 0xA4ED: "game_room",
	0xA4EF: "game_weight", 0xA4F2: "game_it", 0xA4F4: "game_line_pointer",
}

// variable puts a register before a symbol of the same name. Any other variable gives way to one that is spelt just so.
func (d *Debugger) variable(name string) (expression, error) {
	v, ok := variables[strings.ToLower(name)]
	if isRegister := v.set != nil; isRegister || ok && !d.symbols.Spells(name) {
		return plain(v.get), nil
	}
	return d.labelValue(name)
}

func (d *Debugger) compile(text string) (expression, error) {
	e, err := compileOne(d, d.symbols, text)
	return e.whole, err
}

func (d *Debugger) evaluate(text string) (int64, error) {
	e, err := d.compile(text)
	if err != nil {
		return 0, err
	}
	return e(d.target)
}

// evaluateList works out no more than some number of expressions.
func (d *Debugger) evaluateList(text string, most int) ([]int64, error) {
	list, err := compileList(d, d.symbols, text)
	if err == nil && len(list) > most {
		err = fmt.Errorf("it takes no more than %s", plaintext.Count(most, "value"))
	}
	values := make([]int64, len(list))
	for i := 0; i < len(list) && err == nil; i++ {
		values[i], err = list[i].whole(d.target)
	}
	return values, err
}

func within(value, lowest, highest int64) error {
	if value < lowest || value > highest {
		return fmt.Errorf("%d is not from %d to %d", value, lowest, highest)
	}
	return nil
}

func (d *Debugger) address(text string) (uint16, error) {
	if text = strings.TrimSpace(text); d.symbols.Spells(text) && isName(text) {
		// Where only an address will do, a label is more likely than a register of the same name.
		text = `"` + text + `"`
	}
	value, err := d.evaluate(text)
	if err != nil {
		return 0, err
	}
	return uint16(value), within(value, 0, 0xFFFF)
}

func (d *Debugger) print(argument string) error {
	values, err := d.evaluateList(argument, maxTokens)
	if err != nil {
		return err
	}
	for _, value := range values {
		if value < 0 {
			d.printf("%d\n", value)
		} else {
			d.printf("%d  0x%02X\n", value, value)
		}
	}
	return nil
}

func (d *Debugger) assert(argument string) error {
	e, err := compileOne(d, d.symbols, argument)
	if err != nil {
		return err
	}
	if value, err := e.whole(d.target); err != nil || value != 0 {
		return err
	}
	detail := ""
	if e.sides != nil {
		// The whole has just been worked out, so neither side can fail.
		left, _ := e.sides[0](d.target)
		right, _ := e.sides[1](d.target)
		detail = fmt.Sprintf(": it compares %d with %d", left, right)
	}
	return steps.Unmet{Err: fmt.Errorf("%.200q is false%s", argument, detail)}
}

var assignment = regexp.MustCompile(`^([^ =]*) *=? *(.*)$`)

// cutAssignment reads `NAME VALUE` or `NAME = VALUE`.
func cutAssignment(text string) (name, value string) {
	parts := assignment.FindStringSubmatch(text)
	if parts == nil {
		return "", ""
	}
	return strings.ToLower(parts[1]), parts[2]
}

func (d *Debugger) set(argument string) error {
	name, text := cutAssignment(argument)
	if text == "" {
		return errors.New("it needs a name and a value: see help set")
	}
	if session.IsEditKeyword(name) {
		return d.setState(argument)
	}
	v := variables[name]
	if v.set == nil {
		return fmt.Errorf("%.40q cannot be set: see help set", name)
	}
	value, err := d.evaluate(text)
	if err == nil {
		err = within(value, 0, v.highest)
	}
	if err == nil {
		v.set(d.target, value)
		d.edited()
	}
	return err
}

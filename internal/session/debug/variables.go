package debug

import (
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/session"
	"github.com/zxgac/zxgac/z80"
)

// variable is a name in expressions. One with no set can only be read, unless it is part of the game's state.
type variable struct {
	get     func(*target) int64
	set     func(*target, int64)
	highest int64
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
		all[name] = variable{get: func(r *target) int64 { return int64(v.Get(r.gameState())) }}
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

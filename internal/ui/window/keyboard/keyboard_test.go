package keyboard_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
	"github.com/zxgac/zxgac/z80"
)

// scanner reads the eight half-rows to 9000, over and over.
var scanner = []byte{
	0x21, 0x00, 0x90, // LD HL,9000
	0x01, 0xfe, 0xfe, // LD BC,FEFE
	0xed, 0x78, // IN A,(C)
	0x77, 0x23, // LD (HL),A; INC HL
	0xcb, 0x00, // RLC B
	0x38, 0xf8, // JR C,the IN
	0x00, 0x00, 0x00, // room for readJoystick
	0x18, 0xed, // JR the start
}

// readJoystick is IN A,(1F); LD (HL),A.
var readJoystick = []byte{0xdb, 0x1f, 0x77}

// game is a program that scans the keys itself.
type game struct {
	*keyboard.Keyboard
	machine *spectrum.Machine
}

func newGame(withJoystick bool) game {
	s := &snapshot.Snapshot{CPU: z80.State{PC: 0x8000}}
	copy(s.RAM[0x4000:], scanner)
	if withJoystick {
		copy(s.RAM[0x4000+14:], readJoystick)
	}
	m := spectrum.New(roms.ROM{Data: new([roms.Size]byte)}, spectrum.Options{Kempston: true})
	m.Restore(s)
	g := game{keyboard.New(m), m}
	m.RunFrame()
	return g
}

func (g game) down(key keyboard.Key, character rune) {
	_ = g.Handle(keyboard.Event{Key: key, Action: keyboard.Press, Character: character})
}

func (g game) up(key keyboard.Key) { _ = g.Handle(keyboard.Event{Key: key, Action: keyboard.Release}) }

// sees returns the keys that the program reads after some frames.
func (g game) sees(frames int) (keys ula.Keys) {
	g.machine.RunFrames(frames)
	for row, bits := range g.machine.Memory()[0x9000:0x9008] {
		keys |= ula.Keys(^bits&0x1f) << (5 * row)
	}
	return keys
}

func chord(t *testing.T, names string) ula.Keys {
	keys, err := ula.ParseKeys(names)
	require.NoError(t, err)
	return keys
}

func TestKeysAreHeldTogetherForAsLongAsTheyAreDown(t *testing.T) {
	g := newGame(false)
	g.down('Q', 'q')
	g.down('P', 'p')
	assert.Equal(t, chord(t, "Q+P"), g.sees(1))
	assert.Equal(t, chord(t, "Q+P"), g.sees(100))
	g.up('P')
	g.down('O', 'o')
	assert.Equal(t, chord(t, "Q+O"), g.sees(1), "a change of direction takes no time")
	g.down(keyboard.LeftShift, 0)
	assert.Equal(t, chord(t, "Q+O+CAPS"), g.sees(1))
}

func TestASymbolGoesByItsCharacterAndLiftsCapsShift(t *testing.T) {
	for _, layout := range []struct {
		key       keyboard.Key
		character rune
		want      string
	}{{'\'', '"', "SYM+P"}, {'2', '"', "SYM+P"}, {'1', '1', "1"}, {'Q', 'A', "CAPS+A"}} {
		g := newGame(false)
		g.down(keyboard.LeftShift, 0)
		g.down(layout.key, layout.character)
		assert.Equal(t, chord(t, layout.want), g.sees(5))
		g.up(layout.key)
		assert.Equal(t, ula.CapsShift, g.sees(1))
	}
}

func TestLettingGoOfOneKeyKeepsAShiftThatAnotherNeeds(t *testing.T) {
	g := newGame(false)
	g.down(keyboard.Left, 0)
	g.down(keyboard.Up, 0)
	g.down(keyboard.LeftShift, 0)
	g.down(keyboard.RightShift, 0)
	g.sees(5)
	g.up(keyboard.Left)
	g.up(keyboard.LeftShift)
	assert.Equal(t, chord(t, "UP"), g.sees(1))
	g.up(keyboard.Up)
	assert.Equal(t, ula.CapsShift, g.sees(1))
}

func TestArrowsAreAJoystickOnlyForAProgramThatReadsOne(t *testing.T) {
	g := newGame(true)
	g.down(keyboard.Left, 0)
	g.down(keyboard.Tab, 0)
	g.down('W', 'w')
	g.Gamepad = keyboard.Stick(0.2, -0.9, false)
	assert.Equal(t, chord(t, "W"), g.sees(2))
	assert.EqualValues(t, spectrum.JoystickLeft|spectrum.JoystickUp|spectrum.JoystickFire, g.machine.Memory()[0x9008])
	assert.False(t, newGame(false).ArrowsAreJoystick())
}

func TestEveryTapIsSeenInOrderHoweverFast(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := newGame(false)
		var want, seen []ula.Keys
		look := func(frames int) {
			for range frames {
				seen = append(seen, g.sees(1))
			}
		}
		for _, character := range rapid.SliceOfN(rapid.SampledFrom([]rune("aab1,? ")), 1, 6).Draw(t, "text") {
			g.down(keyboard.Key(character), character)
			look(rapid.IntRange(0, 3).Draw(t, "down"))
			g.up(keyboard.Key(character))
			look(rapid.IntRange(0, 3).Draw(t, "up"))
			want = append(want, ula.KeysFor(character))
		}
		look(5*len(want) + 1)
		assert.Equal(t, want, slices.DeleteFunc(slices.Compact(seen), func(keys ula.Keys) bool { return keys == 0 }))
	})
}

func TestAProgramThatScansFromTheROMWithInterruptsOffGetsItsKeys(t *testing.T) {
	rom := roms.ROM{Data: new([roms.Size]byte)}
	copy(rom.Data[:], scanner)
	m := spectrum.New(rom, spectrum.Options{})
	g := game{keyboard.New(m), m}
	g.sees(120)
	g.down('Q', 'q')
	assert.Equal(t, chord(t, "Q"), g.sees(1))
}

func TestKeysThatNothingAsksForGoStaleExceptInGAC(t *testing.T) {
	for typeAhead, want := range map[bool]int{false: 0, true: 1} {
		g := newGame(false)
		copy(g.machine.Memory()[0x8000:], []byte{0x18, 0xfe}) // JR to itself
		g.machine.RunFrames(60)
		g.TypeAhead = typeAhead
		g.down('A', 'a')
		g.machine.RunFrames(300)
		assert.Equal(t, want, g.Pending())
	}
}

package symbols

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/roms"
)

const (
	pasmoFile = "00000000\tEQU 08000H\nStart\t\tEQU 08000H\nstart\t\tEQU 08002H\nwhat?\t\tEQU 08006H\nequ\tEQU 00003H\n"
	sjasmFile = "main.loop: EQU 0x00009000\nmain: EQU 0x00009000\nNEG: EQU 0xFFFFFFFF\nface: EQU 0x00009004\nC0h: EQU 0x00009005\n"
	z88dkFile = `__code_head = $A000 ; const, public, def, , ,
_draw       = $A000 ; addr, local, , one, code, one.c:3
_draw       = $A010 ; addr, public, , two, code, two.c:9
again       = $A020 ; addr, local, , one, code, one.asm:3
again       = $A030 ; addr, local, , two, code, two.asm:3
SIZE        = $A040 ; const, local, , two, , two.asm:1
__heap_size = $FFFFFFFFFFFFFFFF ; const, local, , crt, , crt.m4:482
__C_LINE_7_one_2ec = $A004 ; addr, local, , one, code, one.c:7
PUBLIC far
DEFC far    = $1C000
`
)

func readAll(t *testing.T) *Table {
	table := new(Table)
	for _, text := range []string{pasmoFile, sjasmFile, z88dkFile, pasmoFile} {
		require.NoError(t, table.Read("s", text))
	}
	return table
}

func TestValues(t *testing.T) {
	table := readAll(t)
	for text, want := range map[string]int{
		"Start": 0x8000, "start": 0x8002, "WHAT?": 0x8006, "equ": 3, `"00000000"`: 0x8000, "00000000": 0,
		"main.loop+$10": 0x9010, "main-1": 0x8FFF, "NEG": -1, "face": 0x9004, "C0h": 0x9005, "C1h": 0xC1,
		"_draw": 0xA010, "__heap_size": -1, "SIZE": 0xA040, "far": 0x1C000, "last_k": 23560, "FRAMES": 23672, "CHAN_OPEN": 5633, "'+'": 43,
	} {
		got, err := table.Value(text, -1, 0x1FFFF)
		assert.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
	for text, want := range map[string]string{
		"START": "could be Start at 0x8000 or start at 0x8002", "again": "could be again at 0xA020 or again at 0xA030",
		"main.lop": "did you mean main.loop?", "FFh": "starts with 0x", "far": "is 114688, which is out of range", "main+": "not a number",
	} {
		_, err := table.Value(text, 0, 0xFFFF)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestAnAddressTakesItsPlainestName(t *testing.T) {
	table := readAll(t)
	for address, want := range map[uint16]string{0x8000: "Start", 0x9000: "main", 0xA000: "_draw", 0xA004: "", 0xA040: "", 0xC000: "", 0xFFFF: "", 3: ""} {
		assert.Equal(t, want, table.NameAt(roms.Sinclair, address), "%04X", address)
	}
	assert.Equal(t, "equ", table.NameAt(roms.Other, 3))
	assert.Equal(t, "CLS", StandardName(roms.Sinclair, 0x0D6B))
	assert.Empty(t, StandardName(roms.Other, 0x0D6B))
	assert.Len(t, standardNames, len(standard), "two standard names share an address")
}

func TestInnerLabels(t *testing.T) {
	table := readAll(t)
	for name, want := range map[string]bool{
		".wait": true, "main.loop": true, "00000000": true, "gfx.0>loop": true, "l_main_00102": true, "i_12": true,
		"main": false, "gfx.draw": false, "l_mult": false, "": false,
	} {
		assert.Equal(t, want, table.IsInner(name), name)
	}
}

func TestABadFileAddsNothing(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "s: it has no symbols",
		"a = 1\n\n ld a,2":                      `s:3: expected NAME EQU VALUE or NAME = VALUE, not "ld a,2"`,
		"a = 1\nb equ a+1":                      `s:2: "a+1" is not a number`,
		"a = $100000000":                        "out of range",
		"a\x1b[2J = 1":                          "control code",
		strings.Repeat("n", MaxName+1) + " = 1": "no longer than 1024",
		strings.Repeat("a=1\n", MaxSymbols+1):   "s:200001: there may be no more than 200000 symbols",
	} {
		var table Table
		assert.ErrorContains(t, table.Read("s", text), want)
		assert.Empty(t, table.All())
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{pasmoFile, sjasmFile, z88dkFile} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var table, again Table
		if err := table.Read("s", text); err != nil {
			require.Equal(t, plaintext.Printable(err.Error()), err.Error())
			return
		}
		for i, s := range table.All() {
			require.True(t, table.Spells(s.Name))
			require.NoError(t, again.Read("s", fmt.Sprintf("DEFC %s: = %d", s.Name, s.Value)))
			require.Equal(t, Symbol{Name: s.Name, Value: s.Value}, again.All()[i])
		}
	})
}

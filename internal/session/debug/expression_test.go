package debug

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestExpressions(t *testing.T) {
	b := openBench(t, setup{File: vaultPath(t)})
	b.do("continue", "set hl 0x9000", "set de' 0x1234", "set ix 0xABCD", "set f 0x41", "set im 2", "poke hl 1 2", "label here_ 0x9001")
	for text, want := range map[string]int64{
		"1 + 2 * 3": 7, "(1 + 2) * 3": 9, "10 - 3 - 2": 5, "010": 10, "0X1f": 31, "-7 / 2": -3, "7 % 4": 3,
		"1 << 4 | 1": 17, "~0 & 0xFF ^ 1": 254, "f & 2 == 0": 1, "1 << -1": 0, "2 < 3 && 3 <= 3": 1, "0 || 5": 1,
		"1 = 1 AND NOT 0": 1, "1 <> 1 or 2 >= 3": 0, "0 && 1/0": 0, "1 || 1/0": 1,
		"H": 0x90, "d'": 0x12, "e'": 0x34, "ixh": 0xAB, "ixl": 0xCD, "zf + cf + sf": 2, "im": 2,
		"[hl]": 1, "[here_]": 2, "word(hl)": 0x201, "[hl + 0x10000]": 1, "game_entry": 0x8538,
		"$10 + #10 + 10h + 0AH + A0h": 218, "%101 * (%11)": 15, "'a' - 'A' + ' '": 64, "a'*0 + '''": 39, "7 %101": 7, "7%00000101": 7,
		"7 % %11": 1, "LAST_K": 23560, "chan_open": 0x1601, `"SEED"`: 23670,
		"clock == frame * 69888 + t": 1, "room": 1, "object(key) == room(hall)": 1, "marker(1)": 1, "counter(126)": 1,
	} {
		got, err := b.evaluate(text)
		if assert.NoError(t, err, text) {
			assert.Equal(t, want, got, text)
		}
	}
}

func TestAnyLabelWillDo(t *testing.T) {
	b := openBench(t, setup{File: vaultPath(t)})
	names := strings.Fields(`main.loop .dot what? @at Mixed mixed face each C0h frame value room counter read in if if.done
		word and not low condition step CLS dispatch go! a#b 0>loop x$y a..b 00000000 hl c pc`)
	for i, name := range names {
		require.NoError(t, b.symbols.Read("s", fmt.Sprintf("%s: EQU %d", name, 0xF000+100*i)))
	}
	for i, name := range names {
		address := 0xF000 + 100*i
		b.do(fmt.Sprintf(`assert "%s" == %d`, name, address))
		if name == "00000000" {
			continue
		}
		assert.Contains(t, b.do("break "+name+" if 1"), fmt.Sprintf("break at 0x%04X (%s) if 1", address, name))
		assert.Contains(t, b.do("watch "+name), fmt.Sprintf("watch write 0x%04X (%s)", address, name))
		if variables[name].set == nil {
			b.do(fmt.Sprintf("assert %s+1 == %d and %[1]s!=0 and %[1]s>=1 and [%[1]s] < 256", name, address+1))
		}
	}
	b.do("set hl 5", "assert hl == 5 && FRAME == 0 && MAIN.LOOP == main.loop")
	assert.ErrorContains(t, b.obey("print MIXED", true), "could be Mixed at")
}

func TestBinaryNumbersInLists(t *testing.T) {
	b := openBench(t, setup{File: vaultPath(t)})
	b.do("poke $F000 %101 %11, %1", "assert word($F000) == $0305 && [$F002] == 1")
	b.do("poke $F000 $FF %00111100", "assert word($F000) == $3CFF")
	b.do("poke $F000 17 %10", "assert [$F000] == 7")
}

func TestBadCommandsSayWhy(t *testing.T) {
	b := openBench(t, setup{File: vaultPath(t)})
	require.ErrorContains(t, b.obey("state", true), "no game has begun")
	b.do("continue")
	before := b.portrait()
	for line, want := range map[string]string{
		"print":                    "a value is missing",
		"print 1 +":                "a value is missing",
		"print (1":                 ") is missing",
		"print [1)":                `expected ], not ")"`,
		"print 1/0":                "division by zero",
		"print dispach":            "did you mean dispatch?",
		"print c000":               "starts with 0x",
		"print %2":                 "not a number",
		"print 'ab'":               "expected a value",
		"assert 1 + 1 == (2 < 3)":  "it compares 2 with 1",
		"print marker(256)":        "255",
		"assert 1 2":               "more than one value",
		"memory 1 2 3":             "no more than 2 values",
		"memory 0x10000":           "65536 is not from 0 to 65535",
		"poke 100 1":               "there is no RAM",
		"poke 0x9000 256":          "255",
		"set a 256":                "256 is not from 0 to 255",
		"set t 0":                  "cannot be set",
		"set room 9":               "the game has no room 9",
		"set marker 5 2":           "2 is not from 0 to 1",
		"set counter 5":            "needs a counter and then a value",
		"break":                    "needs something to stop at",
		"break low 11":             "that table has 10 conditions",
		"break line 3":             "no condition starts on line 3",
		"break other.adv:38":       "no condition starts on line 38",
		"break message 99":         "the game has no message 99",
		"break dispatch if":        "a value is missing",
		"watch 9..3":               "before it starts",
		"watch room 1":             "use break room",
		"delete 4":                 "there is no point 4",
		"back trun":                "did you mean turn?",
		"step 0":                   "1",
		"label hl 5":               "already means something",
		"list":                     "no condition is running",
		"registers hl":             "nothing may follow registers",
		"dis":                      "could be disable or disassemble",
		"north":                    "enter gives a line to the game",
		"enter caf\u2603":          "cannot be typed",
		"key NOSUCH":               "NOSUCH",
		"print " + deeplyNested():  "levels deep",
		"print 1" + tooManyParts(): "no more than 1000 parts",
	} {
		assert.ErrorContains(t, b.obey(line, true), want, "%.40s", line)
	}
	b.requireAt(before)
	assert.Empty(t, b.points)
}

func deeplyNested() string { return strings.Repeat("(-", maxNested) + "1" }
func tooManyParts() string { return strings.Repeat("+1", maxTokens) }

func FuzzExpression(f *testing.F) {
	for _, seed := range []string{"[hl+1] == 2 && !zf", "word(sp) / a'", "object(key) = carried, -1 >> 70", deeplyNested(), `$1F+'A'%%11-"CLS"`} {
		f.Add(seed)
	}
	b := openBench(f, setup{File: vaultPath(f)})
	f.Fuzz(func(t *testing.T, text string) {
		value, err := b.evaluate(text)
		if again, errAgain := b.evaluate("(" + text + ")"); err == nil && errAgain == nil {
			require.Equal(t, value, again)
		}
	})
}

// FuzzCommand tries every command that neither writes a file nor may run for long.
func FuzzCommand(f *testing.F) {
	names := strings.Fields("break watch set list state why label labels memory disassemble stack poke delete help print search assert")
	for i, seed := range []string{"room hall 1 if a", "read 1..2", "object key here", "vault.adv:38", "marker 1", "get it, n then look"} {
		f.Add(uint8(i), seed)
	}
	b := openBench(f, setup{File: vaultPath(f)})
	b.do("continue")
	var start checkpoint
	b.save(&start)
	f.Fuzz(func(t *testing.T, which uint8, argument string) {
		b.restore(&start)
		b.points = nil
		b.said.Reset()
		_ = b.obey(names[int(which)%len(names)]+" "+argument, true) // a refusal is as good as an answer
		require.NotContains(t, b.said.String(), "\x1b")
	})
}

func TestAValueForTheGameKeepsItsLetterCase(t *testing.T) {
	b := openBench(t, setup{File: vaultPath(t)})
	b.do("continue", "set counter 9 'A'", "assert counter(9) == 65")
	b.do("set marker 9 'A' == 65", "assert marker(9)", "set marker 9 RESET", "assert !marker(9)")
}

func TestStateLabelsAreWhereTheStateIs(t *testing.T) {
	b := openBench(t, setup{File: vaultPath(t)})
	b.do("continue")
	for i, name := range strings.Fields("turns verb adverb noun1 noun2 strength seed weight it") {
		b.do(fmt.Sprint("set ", name, " ", 40+i), fmt.Sprint("assert [game_", name, "] == ", 40+i))
	}
	b.do("set room 2", "set counter 9 77", "set marker 9 set", "set object 9 carried")
	b.do("assert word(game_room) == 2 && [game_counters+9] == 77 && [game_markers+1] == 2 && word(game_objects+18) == carried")
}

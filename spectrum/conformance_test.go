package spectrum_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
)

// These tests run programs that measure the machine, and read their verdicts.

var (
	early = spectrum.Options{}
	late  = spectrum.Options{Timing: ula.Late}
)

func TestZ80Test(t *testing.T) {
	for _, name := range []string{"full", "doc", "flags", "docflags", "ccf", "memptr"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := open(t, "z80/z80test/z80"+name+".tap", early)
			u.until("0 OK,")
			u.expect("159 IM N OK", "Result: all tests passed.")
		})
	}
}

func TestInterruptedBlockInstructions(t *testing.T) {
	u := open(t, "z80/misc/z80bltst.tap", spectrum.Options{Kempston: true})
	u.RunFrames(500)
	pairs := regexp.MustCompile(`(\w\w)(.)(\w\w)\b`)
	count := 0
	for _, row := range u.Text() {
		if _, results, ok := strings.Cut(row, " F: "); ok {
			for _, pair := range pairs.FindAllStringSubmatch(results, -1) {
				require.Equal(t, pair[1]+"="+pair[1], pair[0], row)
				count++
			}
		}
	}
	require.Equal(t, 15*4, count, u.screen())
}

func TestInterruptsSkipPrefixesAndEI(t *testing.T) {
	u := open(t, "z80/misc/int_skip.tap", early)
	u.until("DI | 0 |OK")
	u.expect("/INT signal: 2", "LD A,I IFF2 reading: CPU bug", "LD A,R IFF2 reading: CPU bug", "NOP | 51", "SCF+CCF | 51 |OK",
		"DD | 0 |OK", "FD | 0 |OK", "DDFD | 0 |OK", "EI | 0 |OK")
}

func TestXCFFlavor(t *testing.T) {
	u := open(t, "z80/misc/xcf-flavor.tap", early)
	u.until("0 OK,")
	u.expect("Result: Zilog flavor")
}

func TestButlerTimings(t *testing.T) {
	for _, name := range []string{"sna", "z80", "tzx"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := open(t, "ula/timing_tests_48k."+name, early)
			u.until("choose test")
			u.expect("TYPE1 (Early) timings detected")
			u.enter("\n")
			// A test that fails waits for a key.
			u.until("All Tests Complete")
			u.RunFrames(20)
			u.expect("R=124 loop=236 sp=23321 Pass", "100% Pass")
		})
	}
}

func TestButlerLateTimings(t *testing.T) {
	u := open(t, "ula/timing_tests_48k.tzx", late)
	u.until("choose test")
	u.expect("TYPE2 (Late) timings detected")
	u.enter("\n")
	u.until("Test 6 {Contended}")
}

func TestFusetest(t *testing.T) {
	u := open(t, "ula/fusetest.tap", early)
	screen := u.until("0 OK,")
	u.expect("Frame length 0x8000 + 0x9100", "Machine type: 48K", "Contention offset: 0x08")
	require.Equal(t, 10, strings.Count(screen, "passed"), screen)
	require.Equal(t, 2, strings.Count(screen, "skipped"), screen)
}

func TestFloatspySelfTest(t *testing.T) {
	u := open(t, "ula/floatspy.tap", early)
	u.until("IN() BYTE: 0")
	u.expect("ULA TYPE: 48K", "IM2 T_OFS: 29", "IN() TIME: 14347")
	u.enter("t")
	u.until("for ULA")
	u.RunFrames(10)
	u.expect("Floating bus OK for ULA 48K")
}

func TestFloatingBusByTState(t *testing.T) {
	u := open(t, "ula/float48k.tap", early)
	u.until("scroll?")
	for i, value := range []int{255, 255, 128, 56, 129, 56, 255, 255, 255, 255, 130, 56, 131, 56, 255} {
		u.expect(fmt.Sprint(14336+i, value, 14337+i))
	}
}

func TestContentionByTState(t *testing.T) {
	u := open(t, "ula/contention.tap", early)
	u.until("scroll?")
	var delays string
	for _, match := range regexp.MustCompile(`(?m)^3...: .* = 0(.)$`).FindAllStringSubmatch(u.screen(), -1) {
		delays += match[1]
	}
	u.expect("37fc: ")
	require.Equal(t, "000"+"65432100"+"65432100"+"654", delays)
}

func TestULATest3(t *testing.T) {
	u := open(t, "ula/ulatest3.tap", early)
	u.until("14473 FF FF FF FF FF FF FF FF")
	u.expect("14329 FF FF FF FF FF FF FF FF", "14465 FF FF FF FF FF FF FF FF")
	for k := range 16 {
		u.expect(fmt.Sprintf("%d FF FF %02X %02X %02X %02X FF FF", 14337+8*k, 2*k, 0x40+2*k, 2*k+1, 0x41+2*k))
	}
}

func TestRakTables(t *testing.T) {
	const none, memory = "4 4 4 4 4 4 4 4", "10 9 8 7 6 5 4 4"
	ulaPort := [3]string{"4 4 4 4 4 4 4 10", "9 8 7 6 5 4 4 10", "9 8 7 6 5 4 4 4"}
	for test, rows := range [][3]string{
		{none, memory, memory}, {memory, memory, none}, ulaPort, {none, none, none},
		{"4 4 4 4 4 4 4 10", "10 9 8 7 6 5 4 10", memory},
		{"4 4 4 4 4 10 10 16", "16 15 14 13 12 11 10 16", memory}, ulaPort, {none, none, none},
	} {
		t.Run(fmt.Sprint(test), func(t *testing.T) {
			t.Parallel()
			u := open(t, "ula/rak_timingtest.tap", early)
			u.until("Frame duration: 69888")
			u.enter(fmt.Sprintln(test))
			u.until("14480 " + none)
			u.expect("14328 "+rows[0]+" 14336 "+rows[1], "14456 "+rows[2]+" 14464 "+none)
			requireSamePixels(t, fmt.Sprintf("ula/ref/rak_timingtest-%d-fuse.png", test), u.Screenshot(), rakRows)
		})
	}
}

func TestHaltToInterrupt(t *testing.T) {
	for _, c := range []struct {
		options spectrum.Options
		verdict string
		// values is R for each cycle below, at 16384, at 32767, and at every higher address.
		values [5][3]int
	}{
		{early, "Float: Early HALT: Early", [5][3]int{{0xc, 0xc, 0xc}, {0x44, 0x43, 0x45}, {0x44, 0x43, 0x44}, {0x1c, 0xb, 0xc}, {0x5d, 0x5d, 0x5f}}},
		{late, "Float: Late HALT: Late", [5][3]int{{0xc, 0xc, 0xc}, {0x45, 0x45, 0x45}, {0x44, 0x43, 0x44}, {0x1c, 0xb, 0xc}, {0x5e, 0x5f, 0x5f}}},
	} {
		u := open(t, "ula/halt2int.tap", c.options)
		u.until("0 OK,")
		u.expect(c.verdict)
		for row, cycle := range []int{12000, 14335, 14336, 14562, 57239} {
			for i, address := range []int{16384, 32767, 32768, 49151, 49152, 65535} {
				u.expect(fmt.Sprintf("%d/%d:%02X", address, cycle, c.values[row][min(i, 2)]))
			}
		}
	}
}

func TestKeyboardIssue(t *testing.T) {
	// Line 10 writes MIC without EAR, which only an Issue 2 reads back.
	for issue2, want := range map[bool]string{false: "191 255 191 255", true: "255 255 255 255 255"} {
		u := open(t, "ula/issue_keyboard.tap", spectrum.Options{Issue2: issue2})
		u.enter("RUN\n")
		u.until("scroll?")
		u.expect(want)
		require.Equal(t, !issue2, u.Shows("191"))
	}
}

package spectrum_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
)

func TestTypistWaitsForAProgramThatScansTheKeyboard(t *testing.T) {
	m := bare(early,
		0x0b, 0x78, 0xb1, 0x20, 0xfb, // DEC BC until it is 0, which takes 24 frames
		0xaf, 0xdb, 0xfe, 0x2f, 0xe6, 0x1f, // read every row
		0xba, 0x57, 0x28, 0xf6, // until it changes
		0x23, 0x18, 0xf3, // and count the changes
	)
	u := newUser(t, m)
	require.NoError(t, u.typist.Type("aab"))
	u.RunFrames(20)
	require.Equal(t, 3, u.typist.Pending())
	u.enter("")
	require.Equal(t, uint16(6), m.Registers().HL)
	require.EqualError(t, u.typist.Type("é"), `the Spectrum has no key for 'é'`)
}

func TestEveryKeywordIsTyped(t *testing.T) {
	for _, line := range []string{
		`LET total=PI+SIN 1+COS 1+TAN 1+ASN 1+ACS 1+ATN 1+LN 1+EXP 1`,
		`LET a=INT RND+SQR 2+SGN 1+ABS 1+PEEK 1+IN 1+USR 1+BIN 1`,
		`PRINT AT 1,1;TAB 2;INKEY$;STR$ 1;CHR$ 1;VAL$ "a";SCREEN$ (1,1)`,
		`PRINT CODE "a";VAL "1";LEN "to [~|\{}]©£";ATTR (1,1);POINT (1,1)`,
		`IF NOT a<=1 OR a>=2 AND a<>3 THEN GO TO 1: GO SUB 2: RETURN`,
		`FOR i=1 TO 2 STEP 3: NEXT i: STOP : CONTINUE : NEW : RUN : LIST`,
		`DEF FN f()=FN g(): DIM a(1): READ a: DATA 1: RESTORE : INPUT a`,
		`INK 1: PAPER 1: FLASH 1: BRIGHT 1: INVERSE 1: OVER 1: BORDER 1`,
		`PLOT 1,1: DRAW 1,1: CIRCLE 1,1,1: BEEP 1,1: OUT 1,1: POKE 1,1`,
		`LOAD "": SAVE "a" LINE 1: MERGE "": VERIFY "": CLS : CLEAR`,
		`LPRINT : LLIST : COPY : PAUSE 1: RANDOMIZE : REM print to`,
		`OPEN #4,"p": CLOSE #4: FORMAT "a": MOVE "a","b": ERASE "a": CAT`,
	} {
		u := newUser(t, sinclair(t, early))
		u.enter("10 " + line + "\n")
		u.RunFrames(50)
		rows := u.Text()
		// A line that BASIC accepts moves to the top of the screen.
		require.Equal(t, "10>"+strings.ReplaceAll(line, " ", ""), strings.ReplaceAll(strings.Join(rows[:12], ""), " ", ""))
	}
}

func TestNoKeyIsLostOrDoubled(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	text := make([]byte, 200)
	for i := range text {
		text[i] = "aAbc;1!"[random.IntN(7)]
	}
	u := newUser(t, sinclair(t, early))
	u.enter("input line a$: print a$\n" + string(text) + "\n")
	u.until("0 OK")
	u.expect(string(text))
}

func TestPitchOfMiddleC(t *testing.T) {
	u := newUser(t, sinclair(t, early))
	require.NoError(t, u.typist.Type("BEEP 1,0\n"))
	u.runUntil("the line typed", func() bool { return u.typist.Pending() <= 1 })
	u.RunFrames(10)
	u.SetSound(true)
	var rises []float64
	var samples []int16
	for range 35 {
		u.RunFrame()
		samples = append(samples, u.Sound()...)
	}
	for i := len(samples) / 4; i < len(samples); i++ {
		if samples[i-1] < 0 && samples[i] >= 0 {
			rises = append(rises, float64(i)/ula.SampleRate)
		}
	}
	require.NotEmpty(t, rises)
	pitch := float64(len(rises)-1) / (rises[len(rises)-1] - rises[0])
	require.InDelta(t, 440/math.Pow(2, 9.0/12), pitch, 0.5)
}

func TestCheckTyping(t *testing.T) {
	for character := ' '; character <= '~'; character++ {
		require.NoError(t, spectrum.CheckTyping(string(character)))
	}
	require.Error(t, spectrum.CheckTyping("\x1b"))
}

// A line can be begun, changed or ended by other means than the typist's text.
func TestKeywordsFollowTheLineAsItStands(t *testing.T) {
	for _, before := range []string{"LET a=1: PRINT a", "REM x", `PRINT "` + "\b1"} {
		u := newUser(t, sinclair(t, early))
		u.enter(before)
		u.press(ula.Enter)
		u.enter("PRINT INT PI*111\n")
		u.until("0 OK")
		u.expect("333")
	}
	u := newUser(t, sinclair(t, early))
	u.enter(`PRINT "a`)
	u.typist.Close()
	u = newUser(t, u.Machine)
	u.enter(` or b"(LEN "ab" TO )` + "\n")
	u.until("0 OK")
	require.Equal(t, " or b", u.Text()[0])
}

func TestOnlyANumericInputTakesKeywords(t *testing.T) {
	u := newUser(t, sinclair(t, early))
	u.enter("INPUT n, a$, LINE b$: PRINT n;a$;b$\n" + "INT PI\n" + "this or that\n" + "to and fro\n")
	u.until("0 OK")
	require.Equal(t, "3this or thatto and fro", u.Text()[0])
}

func TestAProgramThatBorrowsTheROMsKeyWaitGetsLetters(t *testing.T) {
	u := newUser(t, sinclair(t, early))
	u.runUntil("the prompt", u.typist.Asking)
	copy(u.Memory()[40000:], []byte{
		0xaf, 0xcd, 0x01, 0x16, // open the keyboard's channel
		0x21, 0x50, 0xc3, // LD HL,50000
		0xe5, 0xcd, 0xd4, 0x15, 0xe1, 0x77, 0x23, 0x18, 0xf7, // wait for a key and store it, for ever
	})
	u.enter("RANDOMIZE USR 40000\n" + "go to bed")
	require.Equal(t, "go to bed", string(u.Memory()[50000:50009]))
}

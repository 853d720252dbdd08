package basic

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/base/plaintext"
)

const (
	five       = "\x0e\x00\x00\x05\x00\x00"
	oneAndHalf = "\x0e\x81\x40\x00\x00\x00"
)

func TestSpelling(t *testing.T) {
	for codes, want := range map[string]string{
		"\xfaa\xc7\xa7\xcb\xec5" + five + ":\xe2":       "IF a<=PI THEN GO TO 5: STOP",
		"\xd35" + five + ",\xc2\xa5:\xff":               "OPEN #5,CHR$ RND: COPY",
		"\xf9\xc00" + "\x0e\x00\x00\xd0\x5c\x00":        `RANDOMIZE USR 0\{=23760}`,
		"\xf5" + five:                                   `PRINT \{=5}`,
		"1\x0e\x00\xff\xff\xff\x00":                     `1\{=-1}`,
		"1.5" + oneAndHalf + "+15e-1" + oneAndHalf:      "1.5+15e-1",
		".1\x0e\x7d\x4c\xcc\xcc\xcc":                    ".1",
		"2" + oneAndHalf + ",2\x0e\x81\xc0\x00\x00\x00": `2\{=1.5},2\{=-1.5}`,
		"\xc4101" + five + "+101" + five:                `BIN 101+101\{=5}`,
		"\xcef(x\x0e\r\"\r\r\r)=4" + five:               `DEF FN f(x)=4\{=5}`,
		"\"\x10\x22\x16\x01\x02\x17\x05\x01\x08\"":      `"\{INK 34}\{AT 1,2}\{TAB 261}\{8}"`,
		"\"\xea\"5" + five:                              `" REM "5`,
		"\xea\x0eabcde\r\x1b[2J\x10":                    `REM \{14}abcde\{13}\{27}[2J\{16}`,
		"\\\x60\x7f\x80\x81\x8f\x90\xa4":                `\\£©\{128}▝█\a\u`,
		"5\x0e\x00":                                     `5\{14}\{0}`,
	} {
		assert.Equal(t, want, spell([]byte(codes)), "%q", codes)
	}
}

func TestDamagedLines(t *testing.T) {
	lines, problem := List([]byte("\x00\x00\x02\x00\xfb\r" + "\x00\x14\x01\x00\xe2" + "\x00\x1e\x00\x00" + "\x27\x10\xff\xff\xf7\r"))
	assert.Empty(t, problem)
	assert.Equal(t, []Line{
		{0, "CLS", ""}, {20, "STOP", "it does not end with ENTER"}, {30, "", "it does not end with ENTER"},
		{10000, "RUN", "its length is given as 65535, and the program ends after 2"},
	}, lines)

	lines, problem = List([]byte("\x00\x01\x02\x00\xfb\r\xf3\x31\x00\x80\xc9"))
	assert.Len(t, lines, 1)
	assert.Equal(t, "the program ends with 5 bytes that cannot be a line", problem)
}

func FuzzList(f *testing.F) {
	f.Add([]byte("\x00\x0a\x0c\x00\xf51.5" + oneAndHalf + "\x10\r\x00\x14\xff\xff\xea\x1b\x9b"))
	f.Fuzz(func(t *testing.T, program []byte) {
		lines, problem := List(program)
		require.True(t, len(program) == 0 || len(lines) > 0 || problem != "")
		for _, line := range lines {
			require.Equal(t, plaintext.Printable(line.Text), line.Text)
		}
	})
}

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/google/pprof/profile"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// profileOfTenCalls profiles a program that calls a loop of 100 DJNZs ten times, and returns the file's path.
func profileOfTenCalls(t *testing.T) string {
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "a.sym"), []byte("main EQU 8000H\ndone EQU 8009H\ndelay EQU 9000H\n"), 0o644))
	mustRunIn(t, folder, "--symbols", "a.sym", "--profile", "a.pprof",
		"-e", "poke main $F3 $0E 10 $CD 0 $90 $0D $20 $FA", // DI; LD C,10; again: CALL delay; DEC C; JR NZ,again
		"-e", "poke delay $06 100 $10 $FE $C9", // LD B,100; DJNZ $; RET
		"-e", "set iff1 0", "-e", "set sp $F000", "-e", "set pc main", "-e", "reach done")
	return filepath.Join(folder, "a.pprof")
}

func TestProfileHasTStatesByAddressAndBySymbol(t *testing.T) {
	data, err := os.ReadFile(profileOfTenCalls(t))
	require.NoError(t, err)
	read, err := profile.Parse(bytes.NewReader(data))
	require.NoError(t, err)
	byAddress := map[uint64]int64{}
	bySymbol := map[string]int64{}
	for _, sample := range read.Sample {
		innermost := sample.Location[0]
		byAddress[innermost.Address] += sample.Value[1]
		bySymbol[innermost.Line[0].Function.Name] += sample.Value[1]
	}
	assert.EqualValues(t, 10*(99*13+8), byAddress[0x9002])
	assert.EqualValues(t, 10*(7+99*13+8+10), bySymbol["delay"])
	assert.EqualValues(t, 4+7+10*(17+4)+9*12+7, bySymbol["main"])
}

func TestGoToolPprofShowsAProfile(t *testing.T) {
	if os.Getenv("ZXGAC_LONG") == "" {
		t.Skip("set ZXGAC_LONG=1 to build and run go tool pprof")
	}
	path := profileOfTenCalls(t)
	for flag, want := range map[string]string{
		"-functions": `(?m)^ +336 .* 13456 .* main$`,
		"-addresses": `(?m)^ +12950 .* 0+9002 delay`,
	} {
		out, err := exec.CommandContext(t.Context(), "go", "tool", "pprof", "-top", flag, path).CombinedOutput()
		require.NoError(t, err, "%s", out)
		assert.Regexp(t, want, string(out))
	}
}

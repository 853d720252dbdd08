package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/testing/fusetest"
)

// runOriginal does some steps on Sinclair's ROM, and returns the screen as one line.
func runOriginal(t *testing.T, file string, steps ...string) string {
	t.Helper()
	args := []string{"run", file, "--rom", corpus.Path(t, "roms/48.rom"), "--text", "--limit", "5000"}
	for _, step := range steps {
		args = append(args, "-e", step)
	}
	output, err := exec.CommandContext(t.Context(), "zxgac", args...).CombinedOutput()
	require.NoError(t, err, "%s", output)
	return strings.Join(strings.Fields(string(output)), " ")
}

func walkthroughLines(t *testing.T, name string) []string {
	return strings.Split(strings.TrimSpace(string(corpus.Read(t, "gac/walkthroughs/"+name+".txt"))), "\n")
}

func typeLines(lines []string) string { return "type " + strings.Join(lines, `\n`) + `\n` }

func TestAuthorAnAdventureInTheOriginalEditor(t *testing.T) {
	t.Parallel()
	dir, walkthrough := t.TempDir(), walkthroughLines(t, "advinman")
	data, runnable, editor := filepath.Join(dir, "data.tap"), filepath.Join(dir, "game.tap"), filepath.Join(dir, "editor.szx")
	runOriginal(t, corpus.Path(t, "gac/gac-side-a.tzx"),
		"key SPACE", "until FREE:23194", "save "+editor,
		"tape "+corpus.Path(t, "gac/gac-side-b.tzx"), `type tADVINMAN\n`, "until FREE:19567",
		`type \n`, typeLines(walkthrough), "until Press a key for another game", "expect Well done",
		"key ENTER", "wait 500", "key BREAK", "until BRK to break", "wait 20", "key BREAK", `type \n`, "until MAIN MENU",
		`type m240\n`, "wait 50", `type Speak up\n`, "wait 50", "key BREAK", "until MAIN MENU",
		"record "+data, `type sdMINE\n\n`, "until MAIN MENU",
		"record "+runnable, `type srGAME\n\n`, "wait 500")

	require.Contains(t, runOriginal(t, editor, "tape "+data, `type tMINE\n\n`, "wait 500"), "Speak up")
	require.Contains(t, runOriginal(t, runnable, "until Speak up", typeLines(walkthrough), "until another game"), "Well done")
	inFuse := fusetest.Play(t, runnable, walkthrough)
	require.True(t, inFuse.Shows("Speak up") && inFuse.Shows("Well done"), "%q", inFuse.Text())
}

func TestRansomIsWonAcrossASnapshot(t *testing.T) {
	t.Parallel()
	walkthrough := walkthroughLines(t, "ransom")
	for _, name := range []string{"half.sna", "half.z80", "half.szx"} {
		half := filepath.Join(t.TempDir(), name)
		runOriginal(t, corpus.Path(t, "gac/gac-side-b.tzx"),
			"until PRESS A KEY", "wait 20", "key SPACE", typeLines(walkthrough[:10]), "wait 7", "save "+half)
		require.Contains(t, runOriginal(t, half, typeLines(walkthrough[10:]), "until another game"), "Well done")
		if _, err := exec.LookPath("snapdump"); err == nil {
			output, err := exec.CommandContext(t.Context(), "snapdump", half).Output()
			require.NoError(t, err)
			require.Contains(t, string(output), "IY:  0x5C3A")
		}
	}
}

func TestNecrisDomePlays(t *testing.T) {
	t.Parallel()
	screen := runOriginal(t, corpus.Path(t, "gac/necris-dome.sna"), "wait 10", "key SPACE", `type inventory\n`, "wait 200")
	require.Contains(t, strings.ToLower(screen), "carrying")
}

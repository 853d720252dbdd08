package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/testing/corpus"
)

// pane is a tmux window of its own, in which a shell runs the program.
type pane struct {
	t      *testing.T
	folder string
}

func playInPane(t *testing.T, arguments string) *pane {
	t.Helper()
	game := filepath.Join(corpus.Root(t), "gac", "live", "testdata", "lab.adv")
	return openPane(t, fmt.Sprintf("play '%s' %s", game, arguments), "40")
}

func openPane(t *testing.T, arguments, columns string) *pane {
	t.Helper()
	if _, err := exec.LookPath("tmux"); err != nil {
		t.Skip("tmux is not installed")
	}
	t.Parallel()
	// A socket's path must be short, and a test's own folder may not be.
	folder, err := os.MkdirTemp("", "play")
	require.NoError(t, err)
	p := &pane{t, folder}
	t.Cleanup(func() {
		p.tmux("kill-server")
		require.NoError(t, os.RemoveAll(folder))
	})
	shell := fmt.Sprintf(`before=$(stty -g); TERM=xterm-256color NO_COLOR= zxgac %s --rom builtin; status=$?
		[ "$before" = "$(stty -g)" ] && echo "restored, status $status"; exec cat`, arguments)
	p.tmux("new-session", "-d", "-x", columns, "-y", "40", "-c", folder, "sh", "-c", shell)
	return p
}

func (p *pane) tmux(args ...string) string {
	p.t.Helper()
	cmd := exec.Command("tmux", append([]string{"-u", "-f", os.DevNull, "-S", filepath.Join(p.folder, "socket")}, args...)...)
	cmd.Env = append(os.Environ(), "LC_ALL=C.UTF-8")
	out, err := cmd.CombinedOutput()
	require.NoError(p.t, err, string(out))
	return string(out)
}

// send presses keys, and waits for the screen to match a pattern.
func (p *pane) send(pattern string, keys ...string) {
	p.t.Helper()
	if keys != nil {
		p.tmux(append([]string{"send-keys"}, keys...)...)
	}
	wanted := regexp.MustCompile(pattern)
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		screen := p.tmux("capture-pane", "-p")
		if wanted.MatchString(screen) {
			return
		}
		require.True(p.t, time.Now().Before(deadline), "the screen never matched %s:\n%s", pattern, screen)
	}
}

func (p *pane) passTitle() {
	p.t.Helper()
	p.send(`Welcome.\n+\[press a key\]`)
	p.send(`Welcome.\n+Well\?\s*$`, "x")
}

func TestPlayAtATerminal(t *testing.T) {
	p := playInPane(t, "")
	p.passTitle()
	p.send(`(▀{32}\n){8}You are in a workshop that smells of\nsolder`)
	require.Contains(t, p.tmux("capture-pane", "-p", "-e"), "38;5;")
	p.send(`Well\? get lamp\nDone.`, "get lanp", "Left", "BSpace", "m", "Enter")
	p.send(`Well\? get lamp\nYou have it.`, "Up", "Enter")
	p.send(`Undone: get lamp, and 1 line`, "/u", "Tab", "2", "Enter")
	p.send(`Tick. Tick.\nWell\? n\nYou are in the yard.`, "pause", "Enter", "n", "Enter")
	p.send(`\[there is no command`, "/dance", "Enter")
	p.send(`You scored 50(?s:.*)The game has ended`, "win", "Enter")
	p.send(`Undone: win\]\nWell\?`, "/undo", "Enter")
	p.send(`Well\?\s*\nrestored, status 0`, "C-d")
}

func TestPlayTakesUndoAndAgainFromAPerson(t *testing.T) {
	p := playInPane(t, "--pictures never")
	p.passTitle()
	p.send(`Well\? get lamp\nDone.`, "get lamp", "Enter")
	p.send(`Well\? again\nYou have it.`, "again", "Enter")
	p.send(`Well\? undo\n\[Undone: get lamp\]`, "undo", "Enter")
}

func TestRestartBeginsANewGameAndQuitDoesNot(t *testing.T) {
	game := filepath.Join(corpus.Root(t), "examples", "starter", "game.adv")
	p := openPane(t, fmt.Sprintf("play '%s' --pictures never --engine go", game), "80")
	p.send(`on the shore`)
	p.send(`kitchen(?s:.*)Are you sure`, "n", "Enter", "restart", "Enter")
	p.send(`scored 0 in 2 turns.\s+You are on the shore`, "y", "Enter")
	p.send(`quit\s+Are you sure`, "quit", "Enter")
	p.send(`The game has ended`, "y", "Enter")
	p.send(`has ended.*\n> restart\s+You are on the shore`, "restart", "Enter")
}

func TestPlayEndsAtCtrlC(t *testing.T) {
	p := playInPane(t, "--trace t.jsonl")
	p.passTitle()
	p.send(`yard.\nWell\? half a li`, "n", "Enter", "half a li")
	p.send(`restored, status 130`, "C-c")
	recorded, err := os.ReadFile(filepath.Join(p.folder, "t.jsonl"))
	require.NoError(t, err)
	require.Contains(t, string(recorded), "in the yard")
}

func TestPlayEndsInAHold(t *testing.T) {
	for key, status := range map[string]string{"C-c": "130", "C-d": "0"} {
		t.Run(key, func(t *testing.T) {
			p := playInPane(t, "--engine go")
			p.send(`press a key`)
			p.send(`restored, status `+status, key)
		})
	}
}

func TestPlayOnAfterAnError(t *testing.T) {
	p := playInPane(t, "--pictures never")
	p.passTitle()
	p.send(`(?s)Message\s+not\s+found\s+in\s+low\s+10.*has ended`, "mumble", "Enter")
	p.send(`in the yard`, "/undo", "Enter", "n", "Enter")
	p.send(`restored, status 1`, "mumble", "Enter", "/quit", "Enter")
}

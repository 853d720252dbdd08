package session

import (
	"errors"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/game"
)

// Typing gives UNDO and AGAIN to a person who is typing, in a game that has no such words. A script's lines must not
// go through it, since they would then play differently on a Spectrum. The zero value is ready.
type Typing struct {
	// Last is the latest command, which AGAIN repeats.
	Last string
}

// Read takes a line that was typed while the game stood at some end. It returns the line to give to the game,
// or else that the last turn is to be undone.
func (t *Typing) Read(g *game.Game, at trace.End, line string) (meant string, undo bool, err error) {
	word := strings.TrimSpace(line)
	switch {
	case at == trace.EndName:
		return line, false, nil
	case at != trace.EndPrompt:
		// The game is not reading words, so its own cannot be meant.
		return line, strings.EqualFold(word, "undo"), nil
	case standsIn(g, word, "undo"):
		return "", true, nil
	case standsIn(g, word, "again"):
		if t.Last == "" {
			return "", false, errors.New("there is no command to repeat")
		}
		return t.Last, false, nil
	case word != "":
		t.Last = line
	}
	return line, false, nil
}

// Restarted reports whether a turn ended the game because the player typed RESTART. GAC has no opcode for that, so a
// game can only QUIT, after which a Spectrum starts again.
func Restarted(g *game.Game, r trace.Record) bool {
	restart, known := g.Lookup(gac.RefVerb, "restart")
	quit, _ := g.Lookup(gac.RefVerb, "quit")
	return r.End == trace.EndOver && known && restart != quit && int(r.State.Verb()) == restart
}

// standsIn reports whether what was typed is a word that the game lacks.
func standsIn(g *game.Game, typed, word string) bool {
	return strings.EqualFold(typed, word) && !slices.ContainsFunc(game.Vocabularies, func(ref gac.Ref) bool {
		_, known := g.Lookup(ref, word)
		return known
	})
}

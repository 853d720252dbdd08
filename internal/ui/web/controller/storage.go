package controller

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/session"
)

// Storage is the browser's, which all the pages of a site share. It cannot fail: what the browser refuses is kept
// in memory, and the page says so.
type Storage interface {
	Keys() []string
	// Get returns "" for a key that is not there.
	Get(key string) string
	// Set reports whether the value will outlast the page.
	Set(key, value string) (stored bool)
	Remove(key string)
}

// Players keep their saves from one build of a game to the next, so the keys and the fields that are stored stay
// as they are. testdata has an example of each version.
const (
	storageVersion = 1
	saveKey        = "save/"
	autosaveKey    = "game"
)

// undoAfterReload is how many turns can still be undone after a reload.
const undoAfterReload = 50

func keyPrefix(bundle *Bundle, address string) string {
	if bundle.Anonymous {
		return "zxgac/" + bundle.ID + address + "#/"
	}
	return "zxgac/" + bundle.ID + "/"
}

// storedHeader starts everything that is stored.
type storedHeader struct {
	Version int
	// Objects has the number and the weight of each object in the build that stored it.
	Objects []byte
}

func headerFor(db *gac.Database) storedHeader {
	header := storedHeader{Version: storageVersion}
	for _, object := range db.Objects {
		header.Objects = append(header.Objects, object.Number, object.Weight)
	}
	return header
}

func (h storedHeader) version() int { return h.Version }

// adapt fits a stored position to this build of the game, whose objects may be different.
func (h storedHeader) adapt(position []byte, db *gac.Database) {
	if len(position) != gac.StateSize {
		return
	}
	old := new(gac.Database)
	for pair := range slices.Chunk(h.Objects, 2) {
		old.Objects = append(old.Objects, gac.Object{Number: pair[0], Weight: pair[len(pair)-1]})
	}
	(*gac.State)(position).Adapt(old, db)
}

func read(storage Storage, key string, into interface{ version() int }) error {
	if err := json.Unmarshal([]byte(storage.Get(key)), into); err != nil {
		return errors.New("it is damaged")
	}
	if into.version() != storageVersion {
		return errors.New("another version of the page stored it")
	}
	return nil
}

func write(storage Storage, key string, value any) (stored bool) {
	text, _ := json.Marshal(value) // the stored types have nothing that can fail
	return storage.Set(key, string(text))
}

// storedGame is the game in progress: its story up to the last prompt, and the lines to play again from there.
type storedGame struct {
	storedHeader
	Turns   []session.StoredTurn
	Answers []string `json:",omitempty"`
	// Finished says that the player has sat through the HOLDs that the answers lead to.
	Finished bool `json:",omitempty"`
}

// autosave tells whether the game has moved on since it was stored.
type autosave struct {
	story    *session.Turn
	answers  int
	finished bool
}

func (c *Controller) progress() autosave {
	return autosave{story: c.live.Story(), answers: len(c.answers), finished: c.rest != "" && len(c.answers) > 0}
}

// keep stores the game in progress, if it has moved on. A page that has only been opened stores nothing.
func (c *Controller) keep() {
	now := c.progress()
	if now == c.autosave || c.skipHolds || !c.begun {
		return
	}
	c.autosave = now
	turns := c.live.Stored(undoAfterReload + 1)
	if len(turns) == 0 {
		return
	}
	stored := storedGame{storedHeader: headerFor(c.saves.game.DB), Turns: turns, Answers: c.answers, Finished: now.finished}
	write(c.host.Storage, c.saves.prefix+autosaveKey, stored)
}

// carryOn takes up the stored game, and reports whether there was one.
func (c *Controller) carryOn() bool {
	key := c.saves.prefix + autosaveKey
	if c.host.Storage.Get(key) == "" {
		return false
	}
	var stored storedGame
	err := read(c.host.Storage, key, &stored)
	if err == nil {
		for _, turn := range stored.Turns {
			stored.adapt(turn.Position, c.saves.game.DB)
		}
		err = c.live.CarryOn(stored.Turns)
	}
	if err != nil {
		c.notify("Your last game cannot be carried on: " + err.Error() + ".")
		return false
	}
	c.lines = stored.Answers
	c.skipHolds = stored.Finished
	c.begun = true
	return true
}

// Begun reports whether the player has done anything, in this visit or an earlier one.
func (c *Controller) Begun() bool { return c.begun }

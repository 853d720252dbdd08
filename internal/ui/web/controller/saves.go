package controller

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/position"
	"github.com/zxgac/zxgac/tape"
)

const (
	// MaxSaveName is the length of the longest name of a save, in characters.
	MaxSaveName = 40
	// MaxUpload is the size of the largest tape that is searched for a position.
	MaxUpload = 4 << 20

	unnamed = "position"
)

// storedSave is a named position as the storage has it.
type storedSave struct {
	storedHeader
	Name string
	// Time is in milliseconds since 1970.
	Time     int64
	Position []byte
}

// saves keeps named positions, both for the page's list and for the game's own SAVE and LOAD.
// Each has a key of its own, so that two tabs cannot lose each other's.
type saves struct {
	host   Host
	prefix string
	game   *game.Game
	notify func(string)
	// lastLine is the latest that the player gave the game, with its accents.
	lastLine string
}

var _ trace.Store = (*saves)(nil)

func (s *saves) key(name string) string { return s.prefix + saveKey + strings.ToLower(name) }

// all returns the saves that can be read, newest first.
func (s *saves) all() []storedSave {
	var found []storedSave
	for _, key := range s.host.Storage.Keys() {
		var save storedSave
		if strings.HasPrefix(key, s.key("")) && read(s.host.Storage, key, &save) == nil && len(save.Position) == gac.StateSize {
			save.adapt(save.Position, s.game.DB)
			found = append(found, save)
		}
	}
	slices.SortFunc(found, func(a, b storedSave) int { return cmp.Or(cmp.Compare(b.Time, a.Time), cmp.Compare(a.Name, b.Name)) })
	return found
}

// find returns the newest save that a function accepts.
func (s *saves) find(name string, wanted func(storedSave) bool) (storedSave, error) {
	all := s.all()
	if i := slices.IndexFunc(all, wanted); i >= 0 {
		return all[i], nil
	}
	if name == "" {
		return storedSave{}, errors.New("nothing has been saved yet")
	}
	return storedSave{}, fmt.Errorf("there is no save called “%s”", name)
}

func (s *saves) named(name string) (storedSave, error) {
	return s.find(name, func(save storedSave) bool { return s.key(save.Name) == s.key(name) })
}

func (s *saves) put(name string, state gac.State) {
	name = cmp.Or(name, unnamed)
	save := storedSave{storedHeader: headerFor(s.game.DB), Name: name, Time: s.host.Now(), Position: state[:]}
	if write(s.host.Storage, s.key(name), save) {
		s.notify("Saved as “" + name + "”.")
	} else {
		s.notify("The browser will not store “" + name + "”, so it is lost when you leave. To keep it, download it from Saves.")
	}
}

// onTape returns a name as a Spectrum would have it, or "" if it cannot be typed there.
func (s *saves) onTape(name string) string {
	codes, _ := s.game.Charmap.Typed(name)
	keys, _ := trace.Keys(trace.EndName, codes)
	return strings.TrimRight(keys, " ")
}

// asWritten returns a name that the game has read, as the player wrote it.
func (s *saves) asWritten(name string) string {
	if codes, err := s.game.Charmap.Typed(s.lastLine); err == nil && codes == name {
		return plaintext.Printable(s.lastLine)
	}
	return s.game.Charmap.Decode(name)
}

// Save is the game's own SAVE.
func (s *saves) Save(name string, state gac.State) error {
	s.put(s.asWritten(name), state)
	return nil
}

// Load is the game's own LOAD. With no name it takes the newest save.
func (s *saves) Load(name string) (gac.State, error) {
	shown := s.asWritten(name)
	save, err := s.named(shown)
	if err != nil {
		save, err = s.find(shown, func(save storedSave) bool { return name == "" || strings.EqualFold(s.onTape(save.Name), name) })
	}
	if err != nil {
		s.notify(Sentence(err))
		return gac.State{}, err
	}
	s.notify("Restored “" + save.Name + "”.")
	return gac.State(save.Position), nil
}

// SaveEntry is one line of the list of saves.
type SaveEntry struct {
	Name  string `json:"name"`
	Room  string `json:"room"`
	Turns uint16 `json:"turns"`
	Time  int64  `json:"time"`
}

// Saves lists the saves, newest first.
func (c *Controller) Saves() []SaveEntry {
	entries := []SaveEntry{}
	for _, save := range c.saves.all() {
		state := gac.State(save.Position)
		// At its prompt the engine has already counted the turn to come.
		turns := max(state.Turns(), 1) - 1
		entries = append(entries, SaveEntry{Name: save.Name, Room: c.roomName(state.Room()), Turns: turns, Time: save.Time})
	}
	return entries
}

func (c *Controller) position() (gac.State, error) {
	if c.Phase() != Command {
		return gac.State{}, errors.New("a position can be saved only when the game is waiting for a command")
	}
	return c.live.Save()
}

// Save keeps the position, in place of any save of the same name. With no name it makes up one that is not in use.
func (c *Controller) Save(name string) error {
	name = plaintext.Printable(plaintext.OneLine(name))
	if utf8.RuneCountInString(name) > MaxSaveName {
		return fmt.Errorf("a save's name may have %d characters", MaxSaveName)
	}
	state, err := c.position()
	if err != nil {
		return err
	}
	for n := 1; name == ""; n++ {
		if free := fmt.Sprint("Save ", n); c.host.Storage.Get(c.saves.key(free)) == "" {
			name = free
		}
	}
	c.saves.put(name, state)
	return nil
}

// Restore goes to a save. It can be undone.
func (c *Controller) Restore(name string) error {
	save, err := c.saves.named(name)
	if err != nil {
		return err
	}
	return c.resume(save.Name, gac.State(save.Position))
}

func (c *Controller) resume(name string, state gac.State) error {
	if err := c.live.Resume("Restored “"+name+"”", state); err != nil {
		return err
	}
	c.jumped()
	return nil
}

// Delete removes a save.
func (c *Controller) Delete(name string) {
	c.host.Storage.Remove(c.saves.key(name))
	c.notify("Deleted “" + name + "”.")
}

// Export returns a save, or with no name the present position, as a .tap file that the game's own LOAD can read.
func (c *Controller) Export(name string) ([]byte, error) {
	state, err := c.position()
	if name != "" {
		var save storedSave
		save, err = c.saves.named(name)
		copy(state[:], save.Position)
	}
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err = tape.EncodeTAP(&file, position.Tape(cmp.Or(c.saves.onTape(name), unnamed), state))
	return file.Bytes(), err
}

// Import goes to the last position in a tape file. It can be undone.
func (c *Controller) Import(file string, data []byte) error {
	file = plaintext.Printable(file)
	if len(data) > MaxUpload {
		return fmt.Errorf("“%s” is larger than %d MB, and so is not a saved position", file, MaxUpload>>20)
	}
	t, err := tape.Decode(bytes.NewReader(data))
	if err != nil {
		return fmt.Errorf("“%s” cannot be read: %w", file, err)
	}
	positions, _ := position.OnTape(t)
	if len(positions) == 0 {
		return fmt.Errorf("“%s” holds no sound saved position", file)
	}
	return c.resume(file, positions[len(positions)-1].State)
}

// Package machinestore stores machines, so that closing the window loses nothing.
//
// A machine is two files: ID.szx, an ordinary snapshot that any emulator opens, and ID.json, which says
// what it was. Each run of the window has a new ID, so it never overwrites the machine of another run.
package machinestore

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/snapshot"
)

// Version is the version of the JSON file.
const Version = 1

const quickPrefix = "quick-"

// Machine describes a kept machine.
type Machine struct {
	ID      string    `json:"-"`
	Version int       `json:"version"`
	Time    time.Time `json:"time"`
	// Name is what the window called it, and Summary says how far it had got.
	Name    string `json:"name"`
	Summary string `json:"summary,omitempty"`
	// Editor marks a machine that may hold an unsaved adventure, of which many more are kept.
	Editor bool `json:"editor,omitempty"`
	// File is the file that was opened, and is empty for the demo. Part is the value of --part.
	File string `json:"file,omitempty"`
	Part int    `json:"part,omitempty"`
	// BASIC marks a machine with no File that was started at BASIC, and so is not the demo.
	BASIC bool `json:"basic,omitempty"`
	// Source marks a File that is source text, and so is watched.
	Source bool `json:"source,omitempty"`
	// ROM is a value for --rom.
	ROM string `json:"rom"`
	// Tapes are the files in the deck, end to end, and Block the place in them, counted from 0.
	Tapes []string `json:"tapes,omitempty"`
	Block int      `json:"block,omitempty"`
	// Saved lists the files that the Spectrum has saved.
	Saved []string `json:"saved,omitempty"`
	Story []Turn   `json:"story,omitempty"`
	// EarlierTapes were in the deck before Tapes, latest first.
	EarlierTapes []string `json:"earlier_tapes,omitempty"`
	// From is the ID of the machine that this one was resumed from.
	From string `json:"from,omitempty"`
	// Backup marks the editor as it was before something in its adventure was changed or deleted.
	Backup bool `json:"backup,omitempty"`
}

// Turn is a turn of a GAC game, as the transcript and the map need it.
type Turn struct {
	Input string `json:"input,omitempty"`
	Text  string `json:"text"`
	// From is the room before the turn, or 0 after a jump. Rooms are those entered, in order.
	From  uint16   `json:"from,omitempty"`
	Rooms []uint16 `json:"rooms,omitempty"`
}

// Store is a folder of machines. Several programs may share it.
type Store struct{ Folder string }

// NewID returns an ID that no other machine has.
func NewID() string {
	return time.Now().Format("20060102-150405-") + strings.ToLower(rand.Text()[:6])
}

// QuickID returns the ID of a file's quick save.
func QuickID(file string, part int) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\n%d", file, part))
	return fmt.Sprintf("%s%x", quickPrefix, sum[:8])
}

// SnapshotPath returns the file that holds a machine's memory.
func (s Store) SnapshotPath(id string) string { return filepath.Join(s.Folder, id+".szx") }

func (s Store) notesPath(id string) string { return filepath.Join(s.Folder, id+".json") }

// Write stores a machine, in place of any with its ID.
func (s Store) Write(m Machine, state *snapshot.Snapshot) error {
	if s.Folder == "" {
		return errors.New("there is no folder for settings: set HOME")
	}
	m.Version = Version
	notes, err := json.Marshal(m)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(s.Folder, 0o700); err != nil {
		return files.Named(s.Folder, err)
	}
	if err := host.WriteSnapshot(s.SnapshotPath(m.ID), state); err != nil {
		return err
	}
	return disk.Write(s.notesPath(m.ID), notes)
}

// remove drops a machine. What cannot be removed stays.
func (s Store) remove(id string) {
	if os.Remove(s.notesPath(id)) == nil {
		_ = os.Remove(s.SnapshotPath(id))
	}
}

// Has reports whether a machine is stored.
func (s Store) Has(id string) bool {
	_, err := os.Stat(s.notesPath(id))
	return err == nil
}

// Read returns a machine and its state.
func (s Store) Read(id string) (Machine, *snapshot.Snapshot, error) {
	m, err := s.readNotes(id)
	if err != nil {
		return m, nil, err
	}
	data, err := files.Read(disk.Unguarded, s.SnapshotPath(id))
	if err != nil {
		return m, nil, err
	}
	state, err := snapshot.Decode(bytes.NewReader(data))
	return m, state, files.Named(s.SnapshotPath(id), err)
}

func (s Store) readNotes(id string) (Machine, error) {
	data, err := files.Read(disk.Unguarded, s.notesPath(id))
	if err != nil {
		return Machine{}, err
	}
	m, err := decode(data)
	m.ID = id
	return m, files.Named(s.notesPath(id), err)
}

func decode(data []byte) (Machine, error) {
	var m Machine
	err := json.Unmarshal(data, &m)
	switch {
	case m.Version > Version:
		return m, fmt.Errorf("it is of version %d, and this zxgac reads version %d", m.Version, Version)
	case err != nil || m.Version < 1:
		return m, errors.New("it is damaged, but the .szx beside it may still open")
	}
	return m, nil
}

// ids lists the quick saves, or else all the rest.
func (s Store) ids(quick bool) (ids []string) {
	entries, _ := os.ReadDir(s.Folder)
	for _, entry := range entries {
		if id, isNotes := strings.CutSuffix(entry.Name(), ".json"); isNotes && strings.HasPrefix(id, quickPrefix) == quick {
			ids = append(ids, id)
		}
	}
	return ids
}

// CheckNewest says why the machine that was written last is missing from [Store.List], if it is.
func (s Store) CheckNewest() (err error) {
	var newest time.Time
	for _, id := range s.ids(false) {
		if info, gone := os.Stat(s.notesPath(id)); gone == nil && info.ModTime().After(newest) {
			newest = info.ModTime()
			_, err = s.readNotes(id)
		}
	}
	return err
}

// List returns the machines that can be resumed, newest first, without their stories.
func (s Store) List() []Machine { return s.describe(s.ids(false)) }

func (s Store) describe(ids []string) []Machine {
	var machines []Machine
	for _, id := range ids {
		if m, err := s.readNotes(id); err == nil {
			m.Story = nil
			machines = append(machines, m)
		}
	}
	slices.SortFunc(machines, func(a, b Machine) int { return cmp.Or(b.Time.Compare(a.Time), cmp.Compare(b.ID, a.ID)) })
	return machines
}

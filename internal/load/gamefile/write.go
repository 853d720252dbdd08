package gamefile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/engine/zcode"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/load/position"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/source/translation"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/tape"
)

const (
	bareExt   = ".gac"
	sourceExt = ".adv"
)

// IsPage reports a name that asks for a web page. Those are made above this package, by package web.
func IsPage(path string) bool {
	ext := files.Ext(path)
	return ext == ".html" || ext == ".htm"
}

// CheckOutput refuses a name whose extension says nothing that a game can be written as. data asks for a data file.
func CheckOutput(path string, data bool) error {
	kind, ext := media.OutputKind(path), files.Ext(path)
	switch {
	case data && kind != media.Tape:
		return files.Named(path, errors.New("a data file is a tape: end its name in .tap, .tzx or .wav"))
	case IsPage(path):
		return files.Named(path, errors.New("only zxgac build makes a web page: use zxgac build GAME --with PATCH -o PAGE.html"))
	case kind != media.Tape && kind != media.Snapshot && ext != bareExt && ext != sourceExt && !IsStory(path):
		return files.Named(path, errors.New("end the name in .gac for a database, .tap, .tzx or .wav for a tape, "+
			".sna, .z80 or .szx for a snapshot, .z5 or .zblorb for a Z-machine story, .html for a web page, or .adv for source"))
	}
	return nil
}

// CheckTextOutput refuses a name for a listing that says it is a tape, a disc, a snapshot, a picture, a story or a database.
func CheckTextOutput(path string) error {
	if media.OutputKind(path) != media.Unknown || files.Ext(path) == bareExt || IsStory(path) || media.IsDiscName(path) {
		return files.Named(path, fmt.Errorf("this command writes text, not a %s file", files.Ext(path)))
	}
	return nil
}

// Build makes the game afresh, in the form that the name's extension says.
// A tape is runnable, or with data, for the editor.
func (g *Game) Build(name string, data bool) (media.Output, error) {
	if err := CheckOutput(name, data); err != nil {
		return nil, err
	}
	switch kind := media.OutputKind(name); {
	case kind == media.Tape:
		newTape := g.Tape
		if data {
			newTape = g.DataTape
		}
		t, err := newTape()
		return media.TapeOutput(name, t), err
	case kind == media.Snapshot:
		s, err := g.NewSnapshot()
		return media.SnapshotOutput(name, s, snapshot.Encoder{}), err
	case IsStory(name):
		return g.Story(name, zcode.Options{})
	case files.Ext(name) == sourceExt:
		return func(w io.Writer) error { return g.WriteSource(w, source.Options{}) }, nil
	}
	database, _, err := g.DB.Fit(gac.MaxSize)
	return media.Bytes(database), files.Named(g.Name, err)
}

// Rewrite is Build, except that a game from a tape goes back into that tape, and one from a snapshot into that snapshot.
func (g *Game) Rewrite(name string, data bool) (media.Output, error) {
	switch kind := media.OutputKind(name); {
	case kind == media.Snapshot && g.Snapshot != nil && !data:
		return media.SnapshotOutput(name, g.Snapshot, snapshot.Encoder{}), nil
	case kind == media.Tape && g.runtime == nil && (g.Kind == DataFile || g.Kind == Runnable && !data):
		t, err := g.rewrittenTape()
		return media.TapeOutput(name, t), files.Named(g.Name, err)
	}
	return g.Build(name, data)
}

// Tape returns a new tape that starts the game with LOAD "". Any positions from its disc follow it.
func (g *Game) Tape() (*tape.Tape, error) {
	mem, err := g.Image()
	if err != nil {
		return nil, err
	}
	// The loader and its stack lie below the image, and tables that have been moved may lie anywhere.
	if font, ok := gac.FindFont(mem); ok && font < gac.ImageAddress || !g.Header.Ordered() {
		if mem, err = g.imageOn(engineOf(mem)); err != nil {
			return nil, files.Named(g.Name, err)
		}
	}
	return &tape.Tape{Blocks: append(runnableBlocks(g.tapeName(), mem, g.Screen), position.Blocks(g.Positions)...)}, nil
}

// DataTape returns a new tape for the editor to load.
func (g *Game) DataTape() (*tape.Tape, error) {
	data, _, err := g.DB.Fit(gac.MaxSize)
	if err != nil {
		return nil, files.Named(g.Name, err)
	}
	header := tape.Header{Type: tape.Code, Name: g.tapeName(), Length: uint16(len(data)), Param1: gac.HeaderAddress, Param2: tape.NoAutostart}
	return &tape.Tape{Blocks: []tape.Block{header.Block(), tape.NewBlock(tape.FlagData, data)}}, nil
}

// ShownTitle returns the game's title, else its name on its tape, else the name of its file or its disc.
func (g *Game) ShownTitle() string {
	base := filepath.Base(g.Path)
	stem := strings.TrimSuffix(base, filepath.Ext(base))
	if g.Kind == OnDisc {
		return cmp.Or(g.Title, stem) // On most discs the label is DATA.
	}
	return cmp.Or(g.Title, g.Label, stem)
}

func (g *Game) tapeName() string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' {
			return '?'
		}
		return r
	}, g.ShownTitle())
}

// WriteSource writes the game as source text. Comments at the end list any broken records.
func (g *Game) WriteSource(w io.Writer, options source.Options) error {
	var text strings.Builder
	text.WriteString(source.Print(g.Game, options))
	if g.Damage != nil {
		text.WriteString("\n# These records are damaged:\n")
	}
	for _, fault := range g.Damage {
		fmt.Fprintf(&text, "#   %v\n", fault)
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// WritePO writes the game's texts and words for a translator, with the strings that its engine can change.
func (g *Game) WritePO(w io.Writer) error {
	mem := g.engineMemory()
	_, err := io.WriteString(w, translation.Template(g.Game, func(key string) bool {
		_, replaceable := engineOf(mem).readString(mem, key)
		return replaceable
	}))
	return err
}

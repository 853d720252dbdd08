// Package media opens any file by its content, and encodes one by its extension.
//
// An extension is only a hint when reading: it settles a tie between formats that have no signature,
// and it words the message about a file that is none of them.
package media

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game/picture/raster"
	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/load/media/dfs"
	"github.com/zxgac/zxgac/internal/load/media/pok"
	"github.com/zxgac/zxgac/internal/load/media/rzx"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/tape"
)

// ScreenSize is the size of the display file with its attributes, and of a .scr.
const ScreenSize = memmap.ScreenSize

// maxSniffedText is the size above which a file is not examined for being text. No format without
// a signature is confused with text at such a size.
const maxSniffedText = 1 << 20

// Kind is what a file holds.
type Kind uint8

// The kinds. Unknown is anything else, such as a GAC database or source text.
const (
	Unknown Kind = iota
	Tape
	Snapshot
	Screen
	Pokes
	Recording
	// OtherMachine is a snapshot of a machine that is not a 16K or 48K Spectrum, or that needs an add-on.
	OtherMachine
	// Disc is a disc of the BBC Micro.
	Disc
)

func (k Kind) String() string {
	return [...]string{"unknown", "tape", "snapshot", "screen", "list of POKEs", "recording", "snapshot", "BBC Micro disc"}[k]
}

// File is an opened file. The field that its Kind names is set.
type File struct {
	// Path is what was opened, and Name is for messages: the path, then the name of any zip member.
	Path, Name string
	// Piped says that the file cannot be read again.
	Piped bool
	// Ext is the extension, in lower case, of the file itself and not of an archive around it.
	Ext  string
	Kind Kind
	// Format is TAP, TZX, PZX, CSW, WAV, SNA, Z80, SZX, SCR, POK, RZX, SSD or DSD, and empty if the Kind is Unknown.
	Format string
	// Data is the unpacked file. It is nil for a WAV, which is streamed.
	Data []byte
	// IsText marks an Unknown file of up to 1 MB that plaintext.Decode accepts.
	IsText bool

	// Tape is the tape to play or search. In that of a WAV or CSW, the ROM-speed blocks have been decoded.
	Tape *tape.Tape
	// ExactTape is the tape as the file has it.
	ExactTape *tape.Tape
	Snapshot  *snapshot.Snapshot
	Screen    *[ScreenSize]byte
	Pokes     []pok.Trainer
	Recording *rzx.Recording
	// Discs holds each way to read the image, the likelier first.
	Discs []dfs.Disc
	// Unsupported says why an OtherMachine cannot run.
	Unsupported *snapshot.UnsupportedError
	refusal     error // Unsupported, in the decoder's own words
}

// Open reads a file, which may be in an archive. An empty or damaged file is an error, but one of
// an unknown kind is not.
func Open(ctx context.Context, env load.Env, path string) (*File, error) {
	r, err := files.Open(env.FS, path)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	bar := env.Progress.Start("Reading " + filepath.Base(r.Name))
	defer bar.Clear()
	source := watchedReader{r, func() error {
		bar.Set(r.Progress())
		return ctx.Err()
	}}

	f := &File{Path: path, Name: r.Name, Piped: r.Piped() || files.IsDescriptor(path), Ext: r.Ext()}
	if head, _ := r.Peek(12); len(head) == 12 && string(head[8:]) == "WAVE" && head[0] == 'R' {
		err = f.decodeTape(source)
	} else if f.Data, err = files.ReadAll(source); err == nil {
		err = f.decode(env.FS)
	}
	if err != nil {
		return nil, files.Named(f.Name, err)
	}
	return f, nil
}

// OpenTape opens a file that has to be a tape.
func OpenTape(ctx context.Context, env load.Env, path string) (*tape.Tape, error) {
	f, err := Open(ctx, env, path)
	if err != nil {
		return nil, err
	}
	if f.Kind != Tape {
		return nil, f.WrongKind("a tape")
	}
	return f.Tape, nil
}

// HasProgram reports whether a tape has a BASIC program, which is all that LOAD "" can start.
func HasProgram(t *tape.Tape) bool { return t.HasFile(tape.Program) }

// watchedReader calls watch before each read, and stops if that fails.
type watchedReader struct {
	r     io.Reader
	watch func() error
}

func (w watchedReader) Read(p []byte) (int, error) {
	if err := w.watch(); err != nil {
		return 0, err
	}
	return w.r.Read(p)
}

func (f *File) decode(fsys fs.FS) (err error) {
	format, _ := snapshot.Detect(f.Data)
	isScreen := len(f.Data) == ScreenSize
	switch {
	case len(f.Data) == 0:
		return errors.New("the file is empty")
	case bytes.HasPrefix(f.Data, []byte(rzx.Magic)):
		f.Kind, f.Format = Recording, "RZX"
		f.Recording, err = rzx.Decode(f.Data, func(name string) (*snapshot.Snapshot, error) {
			return f.snapshotBeside(fsys, name)
		})
		return err
	case format == snapshot.SZX, format != "" && kindOf(f.Ext) == Snapshot && !f.isSurelyTape():
		return f.decodeSnapshot(format)
	case isScreen && f.Ext == ".scr" && !f.isSurelyTape():
		return f.decodeScreen()
	case raster.Is(f.Data) && kindOf(f.Ext) != Tape:
		return nil // An image may happen to have the size of something else.
	}
	if data := f.Data; len(data) <= maxSniffedText {
		if f.Ext == ".pok" {
			data = pok.Trim(data)
		}
		if text, err := plaintext.Decode(data); err == nil {
			return f.decodeText(text)
		}
	}
	if f.isDisc(format) {
		return f.decodeDisc()
	}
	switch err := f.decodeTape(files.NewContents(f.Data)); {
	case err == nil:
		return nil
	case format != "" && (errors.Is(err, tape.ErrFormat) || kindOf(f.Ext) != Tape):
		return f.decodeSnapshot(format)
	case !errors.Is(err, tape.ErrFormat):
		return err
	case isScreen && f.Ext != ".gac":
		return f.decodeScreen()
	}
	return nil
}

// isDisc gives way to a tape or a GAC database, whose bytes may happen to read as a catalogue. format is the kind of
// snapshot that the file could be.
func (f *File) isDisc(format snapshot.Format) bool {
	likely := dfs.Detect(f.Data) || IsDiscName(f.Ext) && format == ""
	return likely && !gac.ReadHeader(f.Data).Ordered() && !f.isSurelyTape()
}

// IsDiscName reports a name that ends in .ssd or .dsd.
func IsDiscName(path string) bool { return kindOf(files.Ext(path)) == Disc }

// isSurelyTape reports a tape that only happens to have the size of something else.
func (f *File) isSurelyTape() bool {
	t, err := tape.Decode(files.NewContents(f.Data))
	if err != nil || t.Format != tape.TAP {
		return err == nil
	}
	_, intact := t.Blocks[0].Payload()
	return intact
}

func (f *File) decodeTape(r io.Reader) error {
	t, err := tape.Decode(r)
	if err != nil {
		return err
	}
	if len(t.Blocks) == 0 {
		return fmt.Errorf("the %s is empty: nothing follows its header", t.Format)
	}
	f.Kind, f.Format, f.Tape, f.ExactTape = Tape, string(t.Format), t, t
	if t.Format == tape.WAV || t.Format == tape.CSW {
		f.Tape = t.Recover()
	}
	return nil
}

func (f *File) decodeSnapshot(format snapshot.Format) (err error) {
	f.Kind, f.Format = Snapshot, string(format)
	f.Snapshot, err = snapshot.Decode(files.NewContents(f.Data))
	if errors.As(err, &f.Unsupported) {
		f.Kind = OtherMachine
		f.refusal = err
		return nil
	}
	return err
}

func (f *File) decodeDisc() (err error) {
	if f.Discs, err = dfs.Decode(f.Data); err != nil {
		return fmt.Errorf("is damaged or not a BBC Micro disc at all: %w", err)
	}
	f.Kind, f.Format = Disc, f.Discs[0].Format
	return nil
}

func (f *File) decodeScreen() error {
	f.Kind, f.Format, f.Screen = Screen, "SCR", (*[ScreenSize]byte)(f.Data)
	return nil
}

func (f *File) decodeText(text string) error {
	trainers, err := pok.Parse(text)
	switch {
	case err == nil:
		f.Kind, f.Format, f.Pokes = Pokes, "POK", trainers
	case f.Ext == ".pok":
		return err
	default:
		f.IsText = true
	}
	return nil
}

func kindOf(ext string) Kind {
	switch ext {
	case ".tap", ".tzx", ".pzx", ".csw", ".wav":
		return Tape
	case ".sna", ".z80", ".szx":
		return Snapshot
	case ".scr":
		return Screen
	case ".pok":
		return Pokes
	case ".rzx":
		return Recording
	case ".ssd", ".dsd":
		return Disc
	}
	return Unknown
}

package host

import (
	"bytes"
	"context"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/base/progress"
	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/load/media"
)

// Form is a way in which a file holds a game.
type Form uint8

// The forms. NoGame is anything from which the game cannot be had again, such as a listing.
const (
	NoGame Form = iota
	SourceForm
	DatabaseForm
	TapeForm
	SnapshotForm
)

// FormNamed returns the form that the extension of an output asks for.
func FormNamed(path string) Form {
	switch files.Ext(path) {
	case ".adv":
		return SourceForm
	case ".gac":
		return DatabaseForm
	}
	return formsByKind[media.OutputKind(path)]
}

var formsByKind = map[media.Kind]Form{media.Tape: TapeForm, media.Snapshot: SnapshotForm}

// formOf returns the form of a file, by its content. An archive has none, since it may hold other files.
func formOf(ctx context.Context, path string) Form {
	r, err := files.Open(disk.Unguarded, path)
	if err != nil {
		return NoGame
	}
	r.Close()
	file, err := media.Open(ctx, load.Env{FS: disk.Unguarded}, path)
	switch {
	case err != nil || r.Packed:
		return NoGame
	case file.IsText:
		return SourceForm
	case file.Kind == media.Unknown:
		return DatabaseForm
	}
	return formsByKind[file.Kind]
}

// GameOutput is a file that a game is written to. It may be the game's own, if that keeps its form.
type GameOutput struct {
	// Path is the file.
	Path string
	// Unchanged, if set, returns what would be written had the game not been changed. If that is the old file,
	// byte for byte, then rewriting loses nothing else, and the file needs no copy. Source text always gets one.
	Unchanged func() ([]byte, error)

	form Form
	own  bool
}

// ReserveGame is [disk.Reserve] for an output that holds the game from the file at gamePath in some form.
func ReserveGame(ctx context.Context, gamePath, path string, form Form) (*GameOutput, error) {
	o := &GameOutput{Path: path, form: form}
	o.own = form != NoGame && !files.IsDescriptor(path) && disk.Same(gamePath, path) && formOf(ctx, path) == form
	if o.own {
		return o, nil
	}
	return o, disk.Reserve(path, "-o")
}

// Write writes the file. If that keeps a copy of what it replaces, it returns a line that says where.
func (o *GameOutput) Write(ctx context.Context, output media.Output, bars progress.Func) (notes []string, err error) {
	if !o.own {
		return nil, Write(ctx, o.Path, output, bars)
	}
	if o.form != SourceForm && o.keepsAllElse() {
		return nil, writeWatched(ctx, disk.Rewrite, o.Path, output, bars)
	}
	var contents bytes.Buffer
	if err := output(&contents); err != nil {
		return nil, files.Named(o.Path, err)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	backup, err := disk.RewriteKeeping(o.Path, contents.Bytes())
	if err != nil || backup == "" {
		return nil, err
	}
	return []string{"the old " + plaintext.Printable(o.Path) + " is kept as " + plaintext.Printable(backup)}, nil
}

func (o *GameOutput) keepsAllElse() bool {
	if o.Unchanged == nil {
		return false
	}
	contents, err := o.Unchanged()
	return err == nil && disk.Holds(o.Path, contents)
}

package source

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source/translation"
)

// translate is Patch for a PO file.
func translate(fsys fs.FS, g *game.Game, name, text string) (*game.Game, error) {
	if len(text) > MaxSource {
		return nil, files.Named(name, fmt.Errorf("the file is larger than the limit of %d MB", MaxSource>>20))
	}
	text, err := plaintext.Decode([]byte(text))
	if err != nil {
		return nil, files.Named(name, err)
	}
	patch := translation.Read(g, name, text)
	if patch.Errors != nil {
		return nil, &Error{Diagnostics: patch.Errors, Files: []string{name}}
	}
	translated, err := newPatcher(fsys, g).run(name, patch.Source)
	if failed, ok := errors.AsType[*Error](err); ok {
		dropColumns(failed.Diagnostics)
		if _, tooLarge := errors.AsType[*gac.SizeError](err); tooLarge && patch.Longest() != "" {
			failed.Diagnostics[0].Message += "; these have grown most: " + patch.Longest()
		}
	}
	if err != nil {
		return nil, err
	}
	dropColumns(translated.Warnings)
	translated.Warnings = append(translated.Warnings, patch.Warnings...)
	return translated, nil
}

// dropColumns leaves only the lines, which are all that a translation's patch shares with its PO file.
func dropColumns(diagnostics []game.Diagnostic) {
	for i := range diagnostics {
		diagnostics[i].Pos.Column = 0
	}
}

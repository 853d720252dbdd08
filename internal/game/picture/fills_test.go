package picture_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/source"
)

func TestFillMistakes(t *testing.T) {
	for name, c := range map[string]struct{ commands, want string }{
		"closed":          {"RECT 40,60 90,100 FILL 60,80", ""},
		"sky":             {"LINE 0,100 100,130 255,90 SHADE 5,170", ""},
		"spike":           {"LINE 40,60 90,60 90,79 200,80 90,82 90,100 40,100 40,60 FILL 60,80", ""},
		"hourglass":       {"LINE 40,60 90,60 66,80 90,100 40,100 64,80 40,60 FILL 65,70", ""},
		"on a line":       {"RECT 40,60 90,100 FILL 40,80", "its point is already ink"},
		"shaded twice":    {"SHADE 60,80 SHADE 61,80", "already shaded"},
		"same colours":    {"PAPER red BGFILL 60,80 BGFILL 61,80", "already have these colours"},
		"no colours":      {"BGFILL 60,80", "no colour has been chosen"},
		"gap in a side":   {"LINE 90,78 90,60 40,60 40,100 90,100 90,80 FILL 60,70", "near 90,79"},
		"side missing":    {"LINE 40,60 90,60 90,100 40,100 SHADE 60,70", "near 40,61"},
		"gap in the top":  {"LINE 61,100 90,100 90,60 40,60 40,100 59,100 FILL 60,70", "at 60,100"},
		"paper leaks":     {"LINE 90,78 90,60 40,60 40,100 90,100 90,80 PAPER red BGFILL 60,70", "near 90,79"},
		"once of use":     {"CALL 2 CALL 2\npicture 2\nFILL 60,70", ""},
		"after a CALL":    {"CALL 2 FILL 60,70\npicture 2\nPLOT 60,70", "already ink"},
		"held by a CALL":  {"CALL 2 LINE 40,60 90,60 90,100 40,100 FILL 60,70\npicture 2\nLINE 40,60 40,100", ""},
		"calls itself":    {"PLOT 60,70 FILL 60,70 CALL 1", ""},
		"below the frame": {"FILL 60,20", ""},
	} {
		g, err := source.Compile(nil, name, "picture 1\n"+c.commands)
		require.NoError(t, err)
		mistakes := picture.NewSet(g.DB.Pictures).FillMistakes([]uint16{1})
		if c.want == "" {
			require.Empty(t, mistakes, name)
			continue
		}
		require.Len(t, mistakes, 1, name)
		require.Contains(t, mistakes[0].Reason, c.want, name)
	}
}

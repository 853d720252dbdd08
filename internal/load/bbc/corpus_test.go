package bbc_test

import (
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/game/bytecode"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/testing/corpus"
)

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func TestEveryRealGameSurvivesADump(t *testing.T) {
	for _, path := range corpus.Glob(t, "bbc/*.ssd") {
		contents := read(t, corpus.Read(t, "bbc/"+filepath.Base(path)))
		assert.Empty(t, contents.Problems, path)
		assert.NotEmpty(t, contents.Games, path)
		for _, g := range contents.Games {
			assert.Empty(t, g.Damage, path)
			assert.Empty(t, g.Warnings, path)
			rebuilt, err := source.Compile(nil, "dump.adv", source.Print(g.Game, source.Options{}))
			require.NoError(t, err, path)
			assert.Equal(t, source.Diff(g.Game, g.Game), source.Diff(g.Game, rebuilt), path)
		}
	}
}

func TestRealPicturesMatchInEveryPixel(t *testing.T) {
	sets := map[string]*picture.Set{}
	for _, path := range corpus.Glob(t, "bbc/pictures/*.bin") {
		name, digits, _ := strings.Cut(stem(path), "-")
		var number uint16
		_, err := fmt.Sscan(digits, &number)
		require.NoError(t, err)
		if sets[name] == nil {
			sets[name] = read(t, corpus.Read(t, "bbc/"+name+".ssd")).Games[0].ExactPictures()
		}
		screen, err := os.ReadFile(path)
		require.NoError(t, err)
		img, wrong := sets[name].Image(number), 0
		for row := range picture.Height {
			for x := range picture.Width {
				four := screen[row/8*256+x/8*8+row%8] << (x / 2 % 4)
				c := screen[4096+int(four>>7<<1|four>>3&1)]
				if img.At(x, row) != (color.RGBA{R: c & 1 * 0xFF, G: c >> 1 & 1 * 0xFF, B: c >> 2 & 1 * 0xFF, A: 0xFF}) {
					wrong++
				}
			}
		}
		assert.Zero(t, wrong, path)
	}
}

var marksAndSpaces = regexp.MustCompile(`\{[^}]*\}|\s`)

// The real engine's RAND gives other numbers, so what a condition with RAND prints is left out of both transcripts.
func TestRealWinsHaveTheRealEnginesWords(t *testing.T) {
	for _, path := range corpus.Glob(t, "bbc/wins/*.txt") {
		name := stem(path)
		g := read(t, corpus.Read(t, "bbc/"+name+".ssd")).Games[0]
		typed := play(t, g, 1)
		record := typed()
		got := record.Text
		for line := range strings.Lines(string(corpus.Read(t, "bbc/wins/"+name+".txt"))) {
			record = typed(strings.TrimSpace(line))
			got += line + record.Text
		}
		assert.Equal(t, trace.EndOver, record.End, name)
		got = marksAndSpaces.ReplaceAllString(got+g.DB.Message(gac.MessagePressAKey).Text, "")
		want := marksAndSpaces.ReplaceAllString(string(corpus.Read(t, "bbc/wins/"+name+".transcript")), "")
		for _, c := range g.DB.AllConditions() {
			if !slices.ContainsFunc(slices.Collect(c.Code.Instructions()), func(in gac.Instruction) bool { return in.Op == gac.OpRand }) {
				continue
			}
			for _, mention := range bytecode.Mentions(c.Code) {
				if mention.Ref == gac.RefMessage {
					text := marksAndSpaces.ReplaceAllString(g.DB.Message(mention.Number).Text, "")
					got, want = strings.ReplaceAll(got, text, ""), strings.ReplaceAll(want, text, "")
				}
			}
		}
		assert.Equal(t, want, got, name)
	}
}

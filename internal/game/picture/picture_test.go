package picture_test

import (
	"math/bits"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/picture"
)

func do(op gac.DrawOp, args ...uint8) gac.Command {
	c := gac.Command{Op: op}
	copy(c.Args[:], args)
	return c
}

func single(commands ...gac.Command) *picture.Set {
	return picture.NewSet([]gac.Picture{{Number: 1, Commands: commands}})
}

func draw(commands ...gac.Command) *picture.Screen {
	screen, _ := single(commands...).Render(1)
	return screen
}

func isSet(s *picture.Screen, x, y int) bool {
	row := 175 - y
	return s[row/64*2048+row%8*256+row%64/8*32+x/8]&(0x80>>(x%8)) != 0
}

func attribute(s *picture.Screen, x, y int) byte { return s[6144+(175-y)/8*32+x/8] }

// sketch shows the pixels from 8,100 rightwards and upwards.
func sketch(s *picture.Screen, width, height int) (rows []string) {
	for y := 100 + height - 1; y >= 100; y-- {
		row := make([]byte, width)
		for x := range row {
			row[x] = '.'
			if isSet(s, 8+x, y) {
				row[x] = '#'
			}
		}
		rows = append(rows, string(row))
	}
	return rows
}

func pixels(s *picture.Screen) (n int) {
	for _, b := range s[:6144] {
		n += bits.OnesCount8(b)
	}
	return n
}

func TestALineDependsOnItsDirection(t *testing.T) {
	assert.Equal(t, []string{"..###", "##..."}, sketch(draw(do(gac.DrawLine, 8, 100, 12, 101)), 5, 2))
	assert.Equal(t, []string{"...##", "###.."}, sketch(draw(do(gac.DrawLine, 12, 101, 8, 100)), 5, 2))
}

func TestOnlyTheEndOfALineIsClamped(t *testing.T) {
	assert.Equal(t, 3, pixels(draw(do(gac.DrawLine, 0, 50, 0, 10))))
	assert.Equal(t, 41, pixels(draw(do(gac.DrawLine, 0, 10, 0, 50))))
	assert.Equal(t, 6, pixels(draw(do(gac.DrawLine, 0, 170, 0, 255))))
}

func TestAnEllipseIsSquashedOntoTheEdge(t *testing.T) {
	s := draw(do(gac.DrawEllipse, 0, 175, 20, 155))
	assert.True(t, isSet(s, 20, 175) && isSet(s, 10, 175) && isSet(s, 0, 165) && isSet(s, 0, 156))
	assert.False(t, isSet(s, 0, 155), "the poles fall one short")
}

func TestAFillFollowsItsColumnAndNoFurther(t *testing.T) {
	box := []gac.Command{do(gac.DrawRect, 8, 100, 18, 105), do(gac.DrawLine, 13, 102, 13, 104)}
	assert.Equal(t, []string{
		"###########",
		"######....#",
		"######....#",
		"######....#",
		"###########",
		"###########",
	}, sketch(draw(append(box, do(gac.DrawFill, 10, 103))...), 11, 6))
	assert.Equal(t, []string{
		"###########",
		"#.#.##....#",
		"##.#.#....#",
		"#.#.##....#",
		"##.#.#.#.##",
		"###########",
	}, sketch(draw(append(box, do(gac.DrawShade, 10, 103))...), 11, 6))
	assert.Equal(t, draw(box...), draw(append(box, do(gac.DrawFill, 13, 103))...), "a seed on a set pixel")
}

func TestColours(t *testing.T) {
	ground := []gac.Command{do(gac.DrawInk, 6), do(gac.DrawPaper, 1), do(gac.DrawBright, 1), do(gac.DrawBGFill, 0, 48)}
	plot, fill := do(gac.DrawPlot, 8, 100), do(gac.DrawBGFill, 8, 100)
	for name, c := range map[string]struct {
		then []gac.Command
		want byte
	}{
		"as set":                     {nil, 0b01_001_110},
		"8 keeps the cell's":         {[]gac.Command{do(gac.DrawInk, 2), do(gac.DrawPaper, 8), do(gac.DrawBright, 8), plot}, 0b01_001_010},
		"ink 9 contrasts":            {[]gac.Command{do(gac.DrawInk, 9), plot}, 0b01_001_111},
		"paper 9 contrasts":          {[]gac.Command{do(gac.DrawPaper, 9), plot}, 0b01_000_110},
		"a fill takes 9 for 8":       {[]gac.Command{do(gac.DrawInk, 9), do(gac.DrawPaper, 5), fill}, 0b01_101_110},
		"a colour ends the contrast": {[]gac.Command{do(gac.DrawInk, 9), do(gac.DrawInk, 3), do(gac.DrawFlash, 1), plot}, 0b11_001_011},
	} {
		assert.Equal(t, c.want, attribute(draw(append(ground[:4:4], c.then...)...), 8, 100), name)
	}
}

func TestOnlyTheBorderCarriesToTheNextPicture(t *testing.T) {
	set := picture.NewSet([]gac.Picture{
		{Number: 1, Commands: []gac.Command{do(gac.DrawBorder, 10), do(gac.DrawInk, 3), do(gac.DrawFill, 0, 48)}},
		{Number: 2, Commands: []gac.Command{do(gac.DrawPlot, 8, 100)}},
	})
	screen, border := set.Render(1)
	assert.EqualValues(t, 2, set.Draw(screen, border, 2))
	assert.Equal(t, 1, pixels(screen))
	assert.EqualValues(t, 0x38, attribute(screen, 8, 100))
	assert.EqualValues(t, 0x17, attribute(screen, 0, 0), "the text window is white on the border's red")
}

func TestACallSharesColoursAndIgnoresAMissingPicture(t *testing.T) {
	set := picture.NewSet([]gac.Picture{
		{Number: 1, Commands: []gac.Command{do(gac.DrawInk, 2), do(gac.DrawCall, 9), do(gac.DrawCall, 0, 1), do(gac.DrawPlot, 16, 100)}},
		{Number: 256, Commands: []gac.Command{do(gac.DrawPlot, 8, 100), do(gac.DrawInk, 4)}},
	})
	screen, _ := set.Render(1)
	assert.Nil(t, set.Fault(1))
	assert.Equal(t, []byte{0x3A, 0x3C}, []byte{attribute(screen, 8, 100), attribute(screen, 16, 100)})
}

func TestFaults(t *testing.T) {
	for command, want := range map[gac.Command]picture.Kind{
		do(gac.DrawPlot, 0, 176):         picture.ROMError,
		do(gac.DrawLine, 0, 176, 0, 50):  picture.ROMError,
		do(gac.DrawRect, 0, 50, 10, 176): picture.ROMError,
		do(gac.DrawInk, 10):              picture.ROMError,
		do(gac.DrawBright, 2):            picture.ROMError,
		do(0x14):                         picture.Crash,
		do(gac.DrawCall, 1):              picture.Crash,
		do(gac.DrawFill, 0, 200):         picture.Stray,
		do(gac.DrawShade, 0, 0):          picture.Stray,
	} {
		set := single(do(gac.DrawPlot, 8, 100), command, do(gac.DrawPlot, 9, 100))
		fault := set.Fault(1)
		require.NotNil(t, fault, command)
		assert.Equal(t, want, fault.Kind, command)
		assert.Equal(t, 2, fault.Command, command)
		screen, _ := set.Render(1)
		assert.Equal(t, !fault.Fatal(), isSet(screen, 9, 100), "drawing goes on after %v", command)
	}
	assert.Nil(t, single(do(gac.DrawPlot, 0, 0), do(gac.DrawEllipse, 0, 255, 255, 0), do(gac.DrawFlash, 8), do(gac.DrawBorder, 99), do(0x0A)).Fault(1))
	assert.ErrorContains(t, single(do(gac.DrawCall, 1)).Fault(1), "call itself")
}

// tree makes picture 1 call picture 2 several times, and so on, down to one that plots a point.
func tree(depth, calls int) []gac.Picture {
	pictures := []gac.Picture{{Number: uint16(depth + 1), Commands: []gac.Command{do(gac.DrawPlot, 8, 100)}}}
	for n := 1; n <= depth; n++ {
		p := gac.Picture{Number: uint16(n)}
		for range calls {
			p.Commands = append(p.Commands, do(gac.DrawCall, uint8(n+1)))
		}
		pictures = append(pictures, p)
	}
	return pictures
}

func TestCallsHaveLimitsOfDepthAndTime(t *testing.T) {
	assert.Nil(t, picture.NewSet(tree(picture.MaxDepth, 1)).Fault(1))
	deep := picture.NewSet(tree(picture.MaxDepth+1, 1))
	assert.Equal(t, picture.Crash, deep.Fault(1).Kind)
	assert.Nil(t, deep.Fault(2))

	wide := picture.NewSet(tree(picture.MaxDepth, gac.MaxCommands))
	assert.Equal(t, picture.Hang, wide.Fault(1).Kind)
	screen, _ := wide.Render(1)
	assert.Equal(t, 1, pixels(screen))
}

func TestManySlowPicturesAreTooSlowTogether(t *testing.T) {
	pictures := tree(2, 80)
	pictures[0].Commands[0] = do(gac.DrawBGFill, 8, 100)
	require.NoError(t, picture.NewSet(pictures).CheckTotal())
	for n := range uint16(50) {
		pictures = append(pictures, gac.Picture{Number: 100 + n, Commands: []gac.Command{do(gac.DrawCall, 1)}})
	}
	set := picture.NewSet(pictures)
	assert.Nil(t, set.Fault(100))
	assert.ErrorIs(t, set.CheckTotal(), picture.ErrTooSlow)
}

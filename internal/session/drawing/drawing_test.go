package drawing_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/session/drawing"
	"github.com/zxgac/zxgac/internal/source"
)

const (
	above = "# Café\nconst left 10\nroom hall \"A hall.\" picture hut\n\n"
	hut   = `picture hut  # at dusk
	# the walls
	rect left, 60  50,90   # north
	INK red  PAPER 5

	# the roof
	LINE left,90 30,110 50,90
	POLYGON SHADE 100,60 140,60 120,100
	CALL sun
`
	below = "\n# the sky\npicture sun ELLIPSE 200,150 210,160\nmessage 240 \"Well?\"\n"
)

// folder is a disk in memory.
type folder fstest.MapFS

func (f folder) disk() drawing.Disk {
	return drawing.Disk{FS: fstest.MapFS(f), Update: func(path string, _, data []byte) error {
		f.set(filepath.ToSlash(path), string(data))
		return nil
	}}
}

func (f folder) set(path, text string)   { f[path] = &fstest.MapFile{Data: []byte(text)} }
func (f folder) text(path string) string { return string(f[path].Data) }

func open(t require.TestingT, text, name string) (*drawing.Pen, folder) {
	f := folder{}
	f.set("game.adv", text)
	e, err := drawing.Open(drawing.Source{Disk: f.disk(), Path: "game.adv"}, name, drawing.Base)
	require.NoError(t, err)
	return &drawing.Pen{Editor: e, Reach: 2}, f
}

func drag(p *drawing.Pen, fromX, fromY, toX, toY int) error {
	p.Move(image.Pt(fromX, fromY))
	p.Press()
	p.Move(image.Pt(toX, toY))
	return p.Release()
}

func clicks(t *testing.T, p *drawing.Pen, coordinates ...int) {
	t.Helper()
	for at := range slices.Chunk(coordinates, 2) {
		require.NoError(t, drag(p, at[0], at[1], at[0], at[1]))
	}
}

func TestEachChangeTouchesOnlyItsOwnText(t *testing.T) {
	for name, c := range map[string]struct {
		change   func(*drawing.Pen) error
		old, now string
	}{
		"add": {func(p *drawing.Pen) error { return p.AddTyped("fill left,70") }, "sun\n", "sun\n\tfill left,70\n"},
		"add two with a comment": {
			func(p *drawing.Pen) error { return p.AddTyped("INK 1 PLOT 9,50 # a star") }, "sun\n", "sun\n\tINK 1\n\tPLOT 9,50 # a star\n",
		},
		"add first": {
			func(p *drawing.Pen) error { p.StepTo(0); return p.SetColour(gac.DrawBorder, 1) }, "dusk\n", "dusk\n\tBORDER blue\n",
		},
		"add within a line": {
			func(p *drawing.Pen) error { p.StepTo(2); return p.Add(source.Step{Op: gac.DrawCall, Value: 2}) }, "red  PAPER", "red\n\tCALL sun\n\tPAPER",
		},
		"recolour":       {func(p *drawing.Pen) error { p.Select(2); return p.SetColour(gac.DrawPaper, 6) }, "PAPER 5", "PAPER yellow"},
		"move":           {func(p *drawing.Pen) error { return drag(p, 30, 60, 30, 65) }, "left, 60  50,90", "left, 65  50,95"},
		"move to a side": {func(p *drawing.Pen) error { return drag(p, 30, 60, -50, 60) }, "left, 60  50,90", "0, 60  40,90"},
		"move by the inside": {
			func(p *drawing.Pen) error { return drag(p, 120, 75, 125, 75) }, "100,60 140,60 120,100", "105,60 145,60 125,100",
		},
		"move a corner":        {func(p *drawing.Pen) error { p.Select(3); return drag(p, 31, 110, 41, 300) }, "30,110", "40,175"},
		"delete":               {func(p *drawing.Pen) error { p.Select(0); return p.Delete() }, "rect left, 60  50,90   #", "#"},
		"delete within a line": {func(p *drawing.Pen) error { p.Select(1); return p.Delete() }, "INK red  ", ""},
		"reorder": {
			func(p *drawing.Pen) error { p.Select(0); return p.Reorder(1) },
			"rect left, 60  50,90   # north\n\tINK red  ", "INK red\n\trect left, 60  50,90   # north\n\t",
		},
	} {
		t.Run(name, func(t *testing.T) {
			p, f := open(t, above+hut+below, "hut")
			require.NoError(t, c.change(p))
			want := above + strings.Replace(hut, c.old, c.now, 1) + below
			assert.Equal(t, want, f.text("game.adv"))
			require.NoError(t, p.Undo())
			assert.Equal(t, above+hut+below, f.text("game.adv"))
			require.NoError(t, p.Redo())
			assert.Equal(t, want, f.text("game.adv"))
		})
	}
}

func TestAShapeShowsWhileItIsDraggedAsItWillAfterwards(t *testing.T) {
	p, _ := open(t, above+hut+below, "hut")
	before := *p.Scene().Screen
	p.Move(image.Pt(30, 60))
	p.Press()
	p.Move(image.Pt(110, 70))
	during := *p.Scene().Screen
	require.NoError(t, p.Release())
	assert.True(t, during != before && during == *p.Scene().Screen)
}

func TestAClickSelectsWhatShowsThere(t *testing.T) {
	p, _ := open(t, "picture 1\n PAPER cyan\n BGFILL 0,48\n CALL 2\n RECT 100,60 140,100\n SHADE 120,80\n"+
		"picture 2\n POLYGON 10,60 60,60 60,100\n", "1")
	for at, want := range map[image.Point]int{{200, 150}: 1, {50, 70}: 2, {141, 70}: 3, {110, 90}: 4, {111, 90}: 4, {300, 0}: drawing.None} {
		clicks(t, p, at.X, at.Y)
		assert.Equal(t, want, p.Selected(), at)
	}
}

func TestTheMouseMakesEveryShape(t *testing.T) {
	p, f := open(t, "picture 1\n", "1")
	use := func(op gac.DrawOp) { p.Use(drawing.Tool{Op: op}) }
	for _, op := range []gac.DrawOp{gac.DrawLine, gac.DrawRect, gac.DrawEllipse} {
		use(op)
		require.NoError(t, drag(p, 10, 60, 300, 20))
	}
	clicks(t, p, 100, 100, 120, 110)
	for _, op := range []gac.DrawOp{gac.DrawPlot, gac.DrawFill, gac.DrawShade, gac.DrawBGFill} {
		use(op)
		clicks(t, p, int(op), 170)
	}
	use(gac.DrawLine)
	clicks(t, p, 1, 50, 9, 50, 9, 60, 9, 60)
	clicks(t, p, 1, 50, 9, 50, 9, 60, 2, 51)
	clicks(t, p, 1, 50, 70, 70)
	p.TakeBackPoint()
	clicks(t, p, 80, 80)
	require.NoError(t, p.Finish())
	p.Use(drawing.Tool{Op: gac.DrawFill, IsPolygon: true})
	clicks(t, p, 1, 50, 9, 50)
	require.ErrorContains(t, p.Finish(), "three corners")
	clicks(t, p, 9, 60, 1, 50)
	clicks(t, p, 5, 55)
	p.Cancel()
	assert.Equal(t, `picture 1
  LINE 10,60 255,48
  RECT 10,60 255,48
  ELLIPSE 10,60 255,48
  ELLIPSE 100,100 120,110
  PLOT 2,170
  FILL 4,170
  SHADE 6,170
  BGFILL 5,170
  LINE 1,50 9,50 9,60
  LINE 1,50 9,50 9,60 1,50
  LINE 1,50 80,80
  POLYGON 1,50 9,50 9,60
`, f.text("game.adv"))
}

func TestAClickBesideThePictureDrawsNothing(t *testing.T) {
	p, f := open(t, "picture 1\n", "1")
	for _, op := range []gac.DrawOp{gac.DrawPlot, gac.DrawFill, gac.DrawShade, gac.DrawBGFill} {
		p.Use(drawing.Tool{Op: op})
		clicks(t, p, -20, 100, 100, 176)
	}
	assert.Equal(t, "picture 1\n", f.text("game.adv"))
}

func TestARefusedShapeKeepsItsPoints(t *testing.T) {
	p, f := open(t, "picture 1\n", "1")
	p.Use(drawing.Tool{Op: gac.DrawLine})
	clicks(t, p, 1, 50, 9, 50, 9, 60)
	f.set("game.adv", "picture 1\n  INK red\n")
	require.ErrorContains(t, drag(p, 1, 50, 1, 50), "has been changed")
	require.NoError(t, p.Finish())
	assert.Equal(t, "picture 1\n  INK red\n  LINE 1,50 9,50 9,60 1,50\n", f.text("game.adv"))
}

func TestAFileKeepsItsEncodingAndItsLineEnds(t *testing.T) {
	encoded := func(encode func(string) (string, error)) func(string) string {
		return func(text string) string {
			out, err := encode(text)
			require.NoError(t, err)
			return out
		}
	}
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	for name, save := range map[string]func(string) string{
		"CRLF and a BOM":     func(text string) string { return "\ufeff" + crlf(text) },
		"CR":                 strings.NewReplacer("\n", "\r").Replace,
		"mixed":              strings.NewReplacer("walls\n", "walls\r\n", "10\n", "10\r\n").Replace,
		"Ctrl-Z":             func(text string) string { return crlf(text) + "\x1a" },
		"no last line end":   func(text string) string { return strings.TrimSuffix(text, "\n") },
		"decomposed":         strings.NewReplacer("é", "e\u0301", "north", "cafe\u0301").Replace,
		"Latin-1":            encoded(charmap.Windows1252.NewEncoder().String),
		"UTF-16":             encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String),
		"UTF-16 with no BOM": encoded(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String),
	} {
		t.Run(name, func(t *testing.T) {
			before := above + "picture sun\n" + hut
			p, f := open(t, save(before), "hut")
			require.NoError(t, p.AddTyped("PLOT 1,50"))
			assert.Equal(t, save(before+"\tPLOT 1,50\n"), f.text("game.adv"))
			require.NoError(t, p.Undo())
			assert.Equal(t, save(before), f.text("game.adv"))
		})
	}
}

func TestAChangeInATextEditorIsNeverOverwritten(t *testing.T) {
	p, f := open(t, above+hut+below, "hut")
	elsewhere := "picture moon\n" + strings.Replace(above, "left 10", "left 20", 1)
	f.set("game.adv", elsewhere+hut+below)
	require.NoError(t, p.AddTyped("PLOT 1,50"))
	assert.Equal(t, elsewhere+hut+"\tPLOT 1,50\n"+below, f.text("game.adv"))
	assert.Equal(t, image.Pt(20, 60), p.Step(0).Points[0])

	for _, edit := range [][2]string{{"red", "blue"}, {"# north", "# south"}, {"\n# the sky", "\tPLOT 2,50\n# the sky"}} {
		require.NoError(t, p.AddTyped("PLOT 3,50"))
		theirs := strings.Replace(f.text("game.adv"), edit[0], edit[1], 1)
		f.set("game.adv", theirs)
		require.ErrorContains(t, p.Undo(), "picture hut has been changed in game.adv")
		assert.False(t, p.CanUndo())
		assert.Equal(t, theirs, f.text("game.adv"))
	}
	f.set("game.adv", above+"picture hut\n  LINE 1,\n")
	require.ErrorContains(t, p.AddTyped("PLOT 1,50"), "game.adv:6: expected y")
	f.set("game.adv", "")
	require.ErrorContains(t, p.AddTyped("PLOT 1,50"), "no picture hut")
	assert.Empty(t, f.text("game.adv"))
}

func TestASaveBetweenReadingAndWritingIsKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.adv")
	require.NoError(t, os.WriteFile(path, []byte("picture 1\n"), 0o600))
	update := func(path string, read, data []byte) error {
		require.NoError(t, os.WriteFile(path, []byte("picture 2\n"), 0o600))
		return disk.Update(path, read, data)
	}
	e, err := drawing.Open(drawing.Source{Disk: drawing.Disk{FS: disk.FS, Update: update}, Path: path}, "1", drawing.Base)
	require.NoError(t, err)
	require.ErrorContains(t, e.AddTyped("PLOT 1,50"), "another program has just changed it")
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "picture 2\n", string(text))
	assert.Zero(t, e.Len())
}

func TestPicturesAreFoundAndAddedInIncludedFiles(t *testing.T) {
	const main = "room 1 \"Here.\" picture cave\ninclude \"art/a.adv\"\nreplace picture 7 sun\n"
	f := folder{}
	f.set("game.adv", main)
	f.set("art/a.adv", "picture 7 sun PLOT 1,50\npicture moon\n  PLOT 2,50\n  # more to come\nmessage 1 \"Hi.\"\n")
	store := drawing.Source{Disk: f.disk(), Path: "game.adv"}
	_, err := drawing.New(store, "cave")
	require.NoError(t, err)
	for _, name := range []string{"cave", "sun"} {
		e, err := drawing.Open(store, name, drawing.Base)
		require.NoError(t, err)
		require.NoError(t, e.AddTyped("CALL moon"))
	}
	assert.Equal(t, main+"  CALL moon\n", f.text("game.adv"))
	assert.Contains(t, f.text("art/a.adv"), "  # more to come\n\npicture cave\n  CALL moon\nmessage")
	for name, refusal := range map[string]string{"MOON": "already", "7": "already", "a b": "one word", "0": "one word"} {
		_, err = drawing.New(store, name)
		assert.ErrorContains(t, err, refusal)
	}
}

func TestUndoRemovesANewPicture(t *testing.T) {
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	for _, before := range []string{above + hut + below, crlf(above + hut + below), "room 1 \"No line end.\""} {
		f := folder{}
		f.set("game.adv", before)
		e, err := drawing.New(drawing.Source{Disk: f.disk(), Path: "game.adv"}, "cave")
		require.NoError(t, err)
		require.NoError(t, e.AddTyped("PLOT 1,50"))
		after := f.text("game.adv")
		for range 3 {
			require.NoError(t, e.Undo())
		}
		assert.Equal(t, before, f.text("game.adv"))
		assert.True(t, e.IsRemoved())
		require.NoError(t, errors.Join(e.Redo(), e.Redo()))
		assert.Equal(t, after, f.text("game.adv"))
		require.NoError(t, errors.Join(e.Undo(), e.Undo(), e.AddTyped("PLOT 1,50")))
		assert.Equal(t, after, f.text("game.adv"), "a stroke brings it back too")
	}
}

func TestUndoKeepsANewPictureThatIsInUse(t *testing.T) {
	f := folder{}
	f.set("game.adv", "room 1 \"Here.\"\n")
	e, err := drawing.New(drawing.Source{Disk: f.disk(), Path: "game.adv"}, "cave")
	require.NoError(t, err)
	const used = "room 1 \"Here.\" picture cave\n\npicture cave\n"
	f.set("game.adv", used)
	require.ErrorContains(t, e.Undo(), "cannot be removed")
	assert.Equal(t, used, f.text("game.adv"))
}

func TestWhatWouldBreakTheGameIsRefused(t *testing.T) {
	full := "picture 1\n" + strings.Repeat("  PLOT 1,50\n", gac.MaxCommands-2)
	p, f := open(t, full, "1")
	for command, refusal := range map[string]string{
		"POLYGON 9,50 20,50 20,60": "may have 255 commands", "CALL 1": "call itself", "INK 12": "not 0 to 9",
		"# no command": "type a drawing command", "PLOT 1": "expected y", "PLOT 1,50 \"": "quot", "room 1": "expected a drawing command",
	} {
		require.ErrorContains(t, p.AddTyped(command), refusal)
	}
	assert.Equal(t, full, f.text("game.adv"))

	var err error
	for n := 2; err == nil; n++ {
		f.set("game.adv", f.text("game.adv")+fmt.Sprintf("picture %d\n", n)+strings.Repeat("  RECT 1,50 2,60\n", 150))
		p.Editor, err = drawing.Open(drawing.Source{Disk: f.disk(), Path: "game.adv"}, fmt.Sprint(n), drawing.Base)
		require.NoError(t, err)
		err = p.AddTyped("PLOT 1,50")
	}
	require.ErrorAs(t, err, new(*gac.SizeError))
	p.Select(0)
	assert.NoError(t, p.Delete())
}

func TestAGameWithNoSourceGetsAPatch(t *testing.T) {
	released, err := source.Compile(nil, "game", above+hut+below)
	require.NoError(t, err)
	released = &game.Game{DB: released.DB}
	running, f := released, folder{}
	store := drawing.Patch{Disk: f.disk(), Path: "new.adv", Running: func() *game.Game { return running }}
	store.Written = func(patch string) {
		running, err = source.Patch(nil, running, "patch", patch)
		require.NoError(t, err)
	}
	e, err := drawing.Open(store, "2", drawing.Base)
	require.NoError(t, err)
	assert.Empty(t, f)
	require.NoError(t, e.AddTyped("FILL 200,150"))
	f.set("new.adv", f.text("new.adv")+"room 1 picture 2\n")
	added, err := drawing.New(store, "")
	require.NoError(t, err)
	require.NoError(t, e.AddTyped(fmt.Sprint("CALL ", added.Number())))
	_, patch, _ := strings.Cut(f.text("new.adv"), "\n\n")
	assert.Equal(t, "picture 2\n  ELLIPSE 200,150 210,160\n  FILL 200,150\n  CALL 3\n\npicture 3\nroom 1 picture 2\n", patch)
	assert.True(t, store.IsPatchOfPictures("new.adv"))
	patched, err := source.Patch(nil, released, "new.adv", f.text("new.adv"))
	require.NoError(t, err)
	assert.Equal(t, patched.DB.Pictures, running.DB.Pictures)

	kept := f.text("new.adv")
	added, err = drawing.New(store, "9")
	require.NoError(t, err)
	require.NoError(t, added.Undo())
	assert.Equal(t, kept, f.text("new.adv"))
	assert.Equal(t, patched.DB.Pictures, running.DB.Pictures)

	store.Update = func(string, []byte, []byte) error { return fs.ErrPermission }
	e, err = drawing.Open(store, "1", drawing.Base)
	require.NoError(t, err)
	require.ErrorIs(t, e.AddTyped("PLOT 1,50"), fs.ErrPermission)
	assert.Equal(t, patched.DB.Pictures, running.DB.Pictures)
}

func TestATracedPictureHasTwoLayers(t *testing.T) {
	const main = "picture cave from \"cave.png\" crop\n  PLOT 1,50\n"
	var blank bytes.Buffer
	require.NoError(t, png.Encode(&blank, image.NewGray(image.Rect(0, 0, 256, 128))))
	f := folder{}
	f.set("game.adv", main)
	f.set("cave.png", blank.String())
	store := drawing.Source{Disk: f.disk(), Path: "game.adv"}
	_, err := drawing.Open(store, "cave", drawing.Base)
	require.ErrorContains(t, err, "not been saved there yet")
	g, err := store.Game()
	require.NoError(t, err)
	traced := g.Traced["game.adv"] + strings.Repeat("  PLOT 2,60\n", 600)
	f.set("game.traced", traced)

	for _, layer := range []drawing.Layer{drawing.Base, drawing.OnTop} {
		e, err := drawing.Open(store, "cave", layer)
		require.NoError(t, err)
		assert.Equal(t, &drawing.Image{Path: "cave.png", Crop: true}, e.Traced())
		require.NoError(t, e.AddTyped(fmt.Sprintf("POLYGON 9,60 50,60 50,%d", 80+20*layer)))
		g, err = source.CompileFile(fstest.MapFS(f), "game.adv")
		require.NoError(t, err)
		want, _ := picture.NewSet(g.DB.Pictures).Render(e.Number())
		assert.True(t, *want == *(&drawing.Pen{Editor: e}).Scene().Screen)
		assert.Equal(t, g.Tracings[0].Size, e.Size())
		assert.Len(t, e.Pictures(), len(g.DB.Pictures))
		require.NoError(t, e.AddTyped("FILL 2,60"))
		assert.Equal(t, layer == drawing.OnTop, e.Mistakes()[e.Len()-1] != "", "only fills on top are judged")
		require.NoError(t, e.Undo())
	}
	assert.Len(t, drawing.Numbers(g), 1)
	assert.Equal(t, traced+"  POLYGON 9,60 50,60 50,80\n", f.text("game.traced"))
	assert.Equal(t, main+"  POLYGON 9,60 50,60 50,100\n", f.text("game.adv"))
}

func TestAFillThatPaintsNothingIsPointedOut(t *testing.T) {
	p, _ := open(t, "picture 1\n  LINE 0,50 9,50 9,60\n  FILL 9,50\n", "1")
	assert.Len(t, p.Mistakes(), 1)
	assert.Contains(t, p.Mistakes()[1], "nothing")
}

func TestAfterAnyEditsTheFileCompilesToWhatIsShown(t *testing.T) {
	tools := []drawing.Tool{
		drawing.Select, drawing.Select, {Op: gac.DrawLine}, {Op: gac.DrawRect}, {Op: gac.DrawEllipse}, {Op: gac.DrawPlot},
		{Op: gac.DrawBGFill}, {Op: gac.DrawShade, IsPolygon: true},
	}
	rapid.Check(t, func(t *rapid.T) {
		p, f := open(t, above+hut+below, rapid.SampledFrom([]string{"hut", "sun"}).Draw(t, "picture"))
		number := func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "number") }
		acts := []func() error{
			func() error { return drag(p, number(0, 150), number(40, 120), number(-9, 270), number(0, 200)) },
			func() error { p.Use(tools[number(0, len(tools)-1)]); return nil },
			func() error { p.Cancel(); p.StepTo(number(0, 8)); return nil },
			func() error { return p.SetColour(gac.DrawInk, number(0, 9)) },
			func() error { return p.Reorder(2*number(0, 1) - 1) },
			p.Delete, p.Delete, p.Undo, p.Redo, p.Finish,
		}
		for range 25 {
			if err := acts[number(0, len(acts)-1)](); err != nil {
				require.Regexp(t, "corners|255 commands", err.Error())
			}
		}
		text := f.text("game.adv")
		g, err := source.Compile(nil, "game.adv", text)
		require.NoError(t, err, text)
		p.Use(drawing.Select)
		p.StepTo(p.Len())
		want, _ := picture.NewSet(g.DB.Pictures).Render(p.Number())
		require.True(t, *want == *p.Scene().Screen, text)
		require.Equal(t, strings.Count(above+hut+below, "#"), strings.Count(text, "#"), text)
		require.True(t, strings.HasPrefix(text, above) && strings.HasSuffix(text, "\nmessage 240 \"Well?\"\n"), text)
		for p.CanUndo() {
			require.NoError(t, p.Undo())
		}
		require.Equal(t, above+hut+below, f.text("game.adv"))
	})
}

// Whatever a picture's lines are, it is refused or else can be changed and changed back.
func FuzzEdit(f *testing.F) {
	f.Add(hut)
	f.Add("picture 1 hut\nreplace picture 1 PLOT 1,50 POLYGON 9,60 50,60 50,90 PLOT 2,50\n")
	f.Add("picture 1 hut line 1,50,2,60,plot 3 50 # c\n stored 0x01\n NOP 10\n")
	f.Fuzz(func(t *testing.T, text string) {
		text = "const left 10\npicture sun\n" + text
		files := folder{}
		files.set("game.adv", text)
		e, err := drawing.Open(drawing.Source{Disk: files.disk(), Path: "game.adv"}, "hut", drawing.Base)
		if err != nil {
			return
		}
		_, broken := source.Compile(nil, "game.adv", text)
		for i := range e.Len() {
			e.Select(i)
			_ = e.Change(drawing.Moved(e.Step(i), image.Pt(1, 1)))
			_ = e.Reorder(-1)
		}
		_ = e.Delete()
		if g, err := source.Compile(nil, "game.adv", files.text("game.adv")); broken == nil {
			require.NoError(t, err)
			require.Equal(t, fmt.Sprint(g.DB.Pictures), fmt.Sprint(e.Pictures()))
		}
	})
}

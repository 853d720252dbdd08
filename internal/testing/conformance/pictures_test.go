package conformance_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/game/picture"
	editing "github.com/zxgac/zxgac/internal/session/drawing"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
)

// easel has an engine draw pictures.
type easel struct {
	testing.TB
	machine *spectrum.Machine
}

func (s setup) easel(tb testing.TB) easel {
	tb.Helper()
	m, err := s.tower(tb).Machine()
	require.NoError(tb, err)
	return easel{tb, m}
}

// drawing is the outcome of describing a room that has a picture and no text.
type drawing struct {
	before, after picture.Screen
	border        uint8
	tStates       uint64 // from the start of the description, and so with the clearing
	end           trace.End
}

func (e easel) draw(pictures []gac.Picture, number uint16) (d drawing) {
	e.Helper()
	db := gac.Database{
		Start: 1, Rooms: []gac.Room{{Number: 1, Picture: number}}, Pictures: pictures,
		High: gac.Code{}.Push(0).Op(gac.OpNop), Messages: []gac.Message{{Number: 240}},
	}
	data, err := db.Encode()
	require.NoError(e, err)
	u := newUser(e, e.machine.Clone())
	u.typist.Close()
	copy(u.Memory()[gac.HeaderAddress:], append(data, 0))
	var start uint64
	finish := func(end trace.End) {
		if d.end == "" {
			d.after, d.border, d.tStates, d.end = picture.Screen(*u.Screen()), u.Border(), u.Clock()-start, end
		}
		u.Stop()
	}
	u.observe(live.Events{
		Room: func(uint16) { d.before, start = picture.Screen(*u.Screen()), u.Clock() },
		Step: func(trace.Step) { finish(trace.EndPrompt) },
		Turn: func(r trace.Record) { finish(r.End) },
	})
	if u.RunFrames(20_000) {
		d.end = trace.EndHang
	}
	return d
}

// area returns the pixels and colours of the top 16 rows.
func area(screen []byte) []byte { return slices.Concat(screen[:4096], screen[6144:][:512]) }

var picturedGames = map[string]string{
	"ransom": "ransom.gac", "advinman": "advinman.gac", "chantie": "chantie.gac", "necris-dome": "necris-dome.sna",
}

func eachCorpusPicture(tb testing.TB, visit func(name string, pictures []gac.Picture, number uint16)) {
	tb.Helper()
	count := 0
	for game, file := range picturedGames {
		pictures := playerOnSinclair.openCorpus(tb, file).Game.DB.Pictures
		for _, number := range picture.NewSet(pictures).Numbers() {
			visit(fmt.Sprintf("%s-%d", game, number), pictures, number)
			count++
		}
	}
	require.Len(tb, corpus.Glob(tb, "gac/pictures/*.scr"), count)
}

func TestTheDrawTabGivesTheEnginesOwnTime(t *testing.T) {
	box := []gac.Command{{Op: gac.DrawRect, Args: [4]uint8{9, 60, 200, 170}}, {Op: gac.DrawFill, Args: [4]uint8{50, 100}}}
	pictures := []gac.Picture{{Number: 3, Commands: box}}
	for _, s := range []setup{playerOnFirmware, reference} {
		e := s.easel(t)
		took, err := editing.Time(e.machine.Clone(), pictures, 3)
		require.NoError(t, err)
		require.InEpsilon(t, float64(e.draw(pictures, 3).tStates)/ula.ClockRate, took.Seconds(), 0.02)
	}
}

func TestCorpusPictures(t *testing.T) {
	eachSetup(t, func(t *testing.T, s setup) {
		e := s.easel(t)
		eachCorpusPicture(t, func(name string, pictures []gac.Picture, number uint16) {
			d := e.draw(pictures, number)
			require.Equal(t, area(corpus.Read(t, "gac/pictures/"+name+".scr")), area(d.after[:]), name)
		})
	})
}

// T-states are counted, not timed, so this cannot flake.
func TestThePlayerDrawsInHalfTheTime(t *testing.T) {
	original, player := reference.easel(t), playerOnSinclair.easel(t)
	var theirs, ours uint64
	worst := 0.0
	eachCorpusPicture(t, func(name string, pictures []gac.Picture, number uint16) {
		a, b := original.draw(pictures, number).tStates, player.draw(pictures, number).tStates
		require.LessOrEqual(t, 2*b, a, name)
		theirs, ours, worst = theirs+a, ours+b, max(worst, float64(b)/float64(a))
	})
	t.Logf("%d T-states against %d: %.3f in all, and %.3f at worst", ours, theirs, float64(ours)/float64(theirs), worst)
}

// scribble makes a picture that calls a second one. Fills start from lowestFill to highestFill.
func scribble(seed uint64, lowestFill, highestFill int) []gac.Picture {
	r := rand.New(rand.NewPCG(seed, 5))
	between := func(low, high int) uint8 { return uint8(min(max(low-4+r.IntN(high-low+9), low), high)) }
	ops := []gac.DrawOp{
		0, gac.DrawBorder, gac.DrawPlot, gac.DrawEllipse, gac.DrawFill, gac.DrawBGFill, gac.DrawBGFill, gac.DrawShade, gac.DrawRect,
		gac.DrawLine, gac.DrawLine, gac.DrawLine, gac.DrawInk, gac.DrawInk, gac.DrawPaper, gac.DrawPaper, gac.DrawFlash, gac.DrawBright,
	}
	commands := make([]gac.Command, 30)
	for i := range commands {
		c := gac.Command{Op: ops[r.IntN(len(ops))], Args: [4]uint8{between(0, 255), between(30, 175), between(0, 255), between(0, 175)}}
		switch c.Op {
		case gac.DrawFill, gac.DrawBGFill, gac.DrawShade:
			c.Args[1] = between(lowestFill, highestFill)
		case gac.DrawEllipse:
			c.Args[1], c.Args[3] = between(0, 255), between(0, 255)
		case gac.DrawInk, gac.DrawPaper:
			c.Args[0] = uint8(r.IntN(10))
		case gac.DrawFlash, gac.DrawBright:
			c.Args[0] = []uint8{0, 1, 8}[r.IntN(3)]
		}
		commands[i] = c
	}
	commands[10] = callOf(2)
	return []gac.Picture{{Number: 1, Commands: commands[:24]}, {Number: 2, Commands: commands[24:]}}
}

func callOf(number uint8) gac.Command { return gac.Command{Op: gac.DrawCall, Args: [4]uint8{number}} }

// The whole screen is compared, as lines and fills can start in the text rows.
func TestGeneratedPictures(t *testing.T) {
	eachSetup(t, func(t *testing.T, s setup) {
		e := s.easel(t)
		count, lowest, highest := uint64(100), 0, 255
		if s.original { // a fill that starts off the screen would paint its memory
			count, lowest, highest = 40, 1, picture.Top
		}
		for seed := range count {
			pictures := scribble(seed, lowest, highest)
			d := e.draw(pictures, 1)
			border := picture.NewSet(pictures).Draw(&d.before, 7, 1)
			require.Equal(t, d.before[:], d.after[:], "seed %d: %v", seed, pictures)
			require.Equal(t, border, d.border, "seed %d", seed)
		}
	})
}

// tree makes pictures 1 to depth+1, each of which calls the next so many times.
func tree(depth, calls int) (pictures []gac.Picture) {
	for n := 1; n <= depth; n++ {
		pictures = append(pictures, gac.Picture{Number: uint16(n), Commands: slices.Repeat([]gac.Command{callOf(uint8(n + 1))}, calls)})
	}
	ellipse := gac.Command{Op: gac.DrawEllipse, Args: [4]uint8{128, 110, 250, 170}}
	return append(pictures, gac.Picture{Number: uint16(depth + 1), Commands: []gac.Command{ellipse}})
}

// This is why SafeDepth is below MaxDepth. The points before the CALL only move the moment of the interrupts.
func TestTheDeepestPictureCanCrashTheOriginalOnSinclairsROM(t *testing.T) {
	e := reference.easel(t)
	for points := range 16 {
		pictures := tree(picture.MaxDepth, 1)
		delay := slices.Repeat([]gac.Command{{Op: gac.DrawPlot, Args: [4]uint8{9, 100}}}, points)
		pictures[0].Commands = append(delay, pictures[0].Commands...)
		if e.draw(pictures, 1).end != trace.EndPrompt {
			return
		}
	}
	t.Fatal("the engine survived every time")
}

func TestFaultyPictures(t *testing.T) {
	one := func(op gac.DrawOp, args ...uint8) []gac.Picture {
		return []gac.Picture{{Number: 1, Commands: []gac.Command{{Op: op, Args: [4]uint8(append(args, 0, 0, 0, 0))}}}}
	}
	refused := [][]gac.Picture{
		one(gac.DrawPlot, 9, 176), one(gac.DrawLine, 9, 176, 9, 100), one(gac.DrawRect, 9, 100, 20, 176),
		one(gac.DrawInk, 10), one(gac.DrawPaper, 255), one(gac.DrawFlash, 2), one(gac.DrawBright, 9),
	}
	eachSetup(t, func(t *testing.T, s setup) {
		e := s.easel(t)
		for _, pictures := range refused {
			require.Equal(t, trace.EndError, e.draw(pictures, 1).end, "%v", pictures)
		}
		// The deepest picture goes on for long enough to be interrupted everywhere.
		depth := picture.MaxDepth
		if s.original {
			depth = picture.SafeDepth
		}
		deep := tree(depth, 1)
		leaf := &deep[depth].Commands
		*leaf = slices.Concat(slices.Repeat(*leaf, 40), scribble(1, 48, 175)[0].Commands[11:])
		require.Equal(t, trace.EndPrompt, e.draw(deep, 1).end)
	})
	e := playerOnFirmware.easel(t)
	for _, pictures := range [][]gac.Picture{tree(picture.MaxDepth+1, 1), tree(2, 70), one(gac.DrawCall, 1)} {
		require.True(t, picture.NewSet(pictures).Fault(1).Fatal())
		require.Equal(t, trace.EndHang, e.draw(pictures, 1).end)
	}
}

package gamemap_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/gamemap"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source"
)

const compass = "verb 1 N NORTH\nverb 2 NE\nverb 3 E EAST\nverb 4 SE\nverb 5 S SOUTH\nverb 6 SW\nverb 7 W WEST\nverb 8 NW\n" +
	"verb 9 U UP\nverb 10 D DOWN\nverb 11 CLIMB\nverb 12 XYZZY\nnoun 1 TREE\n"

func mapOf(t *testing.T, text string) *gamemap.Map {
	t.Helper()
	g, err := source.Compile(disk.FS, "game.adv", text)
	require.NoError(t, err)
	return gamemap.New(g)
}

const house = compass + `
object 1 "a brass lamp" room 2
room 1 "You are in the hall. It is cold."
  exit E 2, S 3, UP 5
room 2 "You're standing in a kitchen."
  exit W 1, S 4
room 3 "The porch."
  exit N 1
  IF ( VERB EAST AND CARR 1 ) GOTO 4 WAIT END
room 4 "A garden."
  exit W 3
room 5 "An attic."
  exit DOWN 1
room 6 "Up a tree."
low
  IF ( AT 4 AND VERB CLIMB AND NOUN TREE ) GOTO 5 HOLD 50 GOTO ( 2 + 4 ) WAIT END
  IF ( VERB XYZZY ) GOTO 1 WAIT END
`

func TestRoomsAndExits(t *testing.T) {
	m := mapOf(t, house)
	assert.Equal(t, gamemap.Room{Number: 1, Name: "Hall", Text: "You are in the hall. It is cold.", Start: true, Arrivals: []string{"xyzzy"}}, *m.Room(1))
	assert.Equal(t, "Kitchen", m.Room(2).Name)
	assert.Equal(t, []string{"brass lamp"}, m.Room(2).Objects)
	var made []string
	for _, exit := range m.Exits {
		if exit.Conditional() {
			made = append(made, exit.String())
		}
	}
	assert.Equal(t, []string{"3 to 4: east (room 3 condition 1)", "4 to 6: climb tree (low 1)"}, made)
}

func TestDirectionsInOtherLanguages(t *testing.T) {
	want := []gamemap.Direction{gamemap.North, gamemap.East, gamemap.West, gamemap.NorthWest, gamemap.Up, gamemap.Out}
	for _, verbs := range []string{
		"NORTH EAST WEST NW UP OUT", "NORT E W NORTHW U LEAVE", "NORTE ESTE O NO SUBIR SALIR", "NORD EST OUEST NORDOUEST MONTER SORTIR",
		"NORDEN O W NW HOCH RAUS", "NORD EST OVEST NO SU ESCI", "NORTE LESTE OESTE NOROESTE CIMA SAIR",
	} {
		text := ""
		for i, verb := range strings.Fields(verbs) {
			text += fmt.Sprintf("verb %d %s\n", i+1, verb)
		}
		var got []gamemap.Direction
		for _, exit := range mapOf(t, text+"room 1 \"\"\nexit 1 1, 2 1, 3 1, 4 1, 5 1, 6 1").Exits {
			got = append(got, exit.Direction)
		}
		assert.Equal(t, want, got, verbs)
	}
	exits := mapOf(t, "verb 1 NO\nverb 2 NORTHWEST\nroom 1 \"\"\nexit 1 1").Exits
	assert.Equal(t, gamemap.NoDirection, exits[0].Direction, "NO is only an answer where northwest has its own verb")
}

func TestText(t *testing.T) {
	var explored gamemap.Explored
	for _, move := range [][2]uint16{{0, 1}, {1, 2}, {2, 4}, {4, 3}, {3, 1}, {1, 5}, {5, 1}, {1, 3}} {
		explored.Visit(move[0], move[1])
	}
	layout := mapOf(t, house).Seen(&explored, false).Layout()
	assert.Equal(t, `+ 5 -----------+
|Attic         |
|              |
+--------------+
             :
+ 1 -----------+   + 2 -----------+
|Hall          |-->|Kitchen       |
|              |   |              |
+--------------+   +--------------+
        |                  v
+ 3 YOU =======+   + 4 -----------+
#Porch         #<--|Garden        |
#              #   |              |
+==============+   +--------------+

1: up to 5
5: down to 1
`, layout.Text(3, 80))
	narrow := layout.Text(4, 24)
	assert.Contains(t, narrow, "Garden")
	assert.Contains(t, narrow, "Rooms out of view: 3")
}

func TestSeenGivesNothingAway(t *testing.T) {
	var explored gamemap.Explored
	explored.Visit(0, 1)
	explored.Visit(1, 2)
	m := mapOf(t, house)
	for _, untried := range []bool{false, true} {
		layout := m.Seen(&explored, untried).Layout()
		all := layout.SVG(false) + layout.Text(2, 80) + layout.DOT()
		for _, secret := range []string{"brass", "xyzzy", "Porch", "Garden", "to 3", "to 4", "to 5"} {
			assert.NotContains(t, all, secret)
		}
		assert.Equal(t, untried, strings.Contains(all, "south to ?"))
	}
}

func TestRegionsAndMazes(t *testing.T) {
	const rooms = compass + `
room 1 "Field" exit E 2
room 2 "Lane" exit W 1, E 3
room 3 "Gate" exit W 2, E 4
room 4 "Well" exit W 3, DOWN 5
room 5 "Twisty passages" exit UP 4, N 6, E 5, S 7
room 6 "Twisty passages" exit N 7, E 5, W 6
room 7 "Twisting passages" exit W 5, E 6, S 7
`
	text := strings.ReplaceAll(rooms, `" exit`, "\"\n exit")
	m := mapOf(t, text)
	assert.Equal(t, []gamemap.Region{{Name: "Around 2: Lane"}, {Name: "Maze at 5: Twisty passages"}}, m.Regions)
	for _, room := range m.Rooms {
		assert.Equal(t, room.Number >= 5, room.Maze, room.Number)
	}
	m = mapOf(t, text+`region "Farm" 1 2`)
	assert.Equal(t, []gamemap.Region{{Name: "Farm"}}, m.Regions)
	assert.Equal(t, []int{1, 0}, []int{m.Room(2).Region, m.Room(3).Region})

	text = ""
	for n := 1; n <= 6; n++ {
		text += fmt.Sprintf("room %d \"Deck %d: cabin %[1]d.\"\n", n, n%2)
	}
	assert.Equal(t, []gamemap.Region{{Name: "Deck 1"}, {Name: "Deck 0"}}, mapOf(t, text).Regions)
}

var steps = []image.Point{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}

// gridGame digs corridors of any length on a grid, so a faultless layout is known to exist. Then it adds some exits at random.
func gridGame(tb testing.TB, r *rand.Rand, rooms, wild int) *game.Game {
	g, err := source.Compile(disk.FS, "game.adv", compass)
	require.NoError(tb, err)
	db := g.DB
	db.Start, db.Rooms = 1, []gac.Room{{Number: 1}}
	cells, roomAt := []image.Point{{}}, map[image.Point]int{{}: 0}
	const corridor = -1
	for len(cells) < rooms {
		from, d := r.IntN(len(cells)), 2*r.IntN(4)
		next := cells[from].Add(steps[d])
		if _, used := roomAt[next]; !used && r.IntN(4) == 0 {
			roomAt[next], next = corridor, next.Add(steps[d])
		}
		to, used := roomAt[next]
		if to == corridor || used && r.IntN(3) > 0 || hasExit(db.Rooms[from], d) {
			continue
		}
		if !used {
			to, roomAt[next] = len(cells), len(cells)
			cells, db.Rooms = append(cells, next), append(db.Rooms, gac.Room{Number: uint16(to + 1)})
		}
		db.Rooms[from].Exits = append(db.Rooms[from].Exits, gac.Exit{Verb: uint8(d + 1), Room: uint16(to + 1)})
		db.Rooms[to].Exits = append(db.Rooms[to].Exits, gac.Exit{Verb: uint8((d+4)%8 + 1), Room: uint16(from + 1)})
	}
	for range wild {
		room := &db.Rooms[r.IntN(rooms)]
		room.Exits = append(room.Exits, gac.Exit{Verb: uint8(1 + r.IntN(12)), Room: uint16(1 + r.IntN(rooms+1))})
	}
	return g
}

func hasExit(room gac.Room, d int) bool {
	for _, exit := range room.Exits {
		if int(exit.Verb) == d+1 {
			return true
		}
	}
	return false
}

func TestAWorldThatFitsTheCompassIsDrawnOnIt(t *testing.T) {
	for seed := range uint64(40) {
		m := gamemap.New(gridGame(t, rand.New(rand.NewPCG(seed, 0)), 60, 0))
		layout := m.Layout()
		for _, exit := range m.Exits {
			offset, step := layout.Box(exit.To).Cell.Sub(layout.Box(exit.From).Cell), steps[exit.Direction-gamemap.North]
			length := offset.X*step.X + offset.Y*step.Y
			require.True(t, length > 0 && offset == step.Mul(length), "seed %d: %v", seed, exit)
		}
	}
}

func TestAnyLayoutShowsEveryExitAndKeepsLinesOutOfRooms(t *testing.T) {
	for seed := range uint64(30) {
		m := gamemap.New(gridGame(t, rand.New(rand.NewPCG(seed, 1)), 40, int(seed)*8))
		layout := m.Layout()
		var shown []gamemap.Exit
		cells := map[image.Point]bool{}
		for _, box := range layout.Boxes {
			cells[box.Cell], shown = true, append(shown, box.Unshown...)
		}
		require.Len(t, cells, len(m.Rooms))
		for _, line := range layout.Lines {
			shown = append(shown, line.Exits...)
			require.True(t, line.Path[0].In(layout.Box(line.Exits[0].From).Bounds.Inset(-1)))
			for i, to := range line.Path[1:] {
				require.True(t, to.In(image.Rectangle{Max: layout.Size}), "seed %d: %v", seed, line)
				for n := range 32 {
					at := line.Path[i].Add(to.Sub(line.Path[i]).Mul(n).Div(32))
					for _, box := range layout.Boxes {
						if at.In(box.Bounds.Inset(2)) {
							t.Fatalf("seed %d: %v crosses room %d", seed, line, box.Room.Number)
						}
					}
				}
			}
		}
		require.ElementsMatch(t, m.Exits, shown)
		require.Equal(t, layout.SVG(false), m.Layout().SVG(false), "a layout is repeatable")
	}
}

func BenchmarkLayout(b *testing.B) {
	for _, size := range [][2]int{{100, 20}, {1000, 200}, {1000, 3000}} {
		b.Run(fmt.Sprintf("rooms=%d/wild=%d", size[0], size[1]), func(b *testing.B) {
			m := gamemap.New(gridGame(b, rand.New(rand.NewPCG(1, 1)), size[0], size[1]))
			b.ReportAllocs()
			for b.Loop() {
				m.Layout()
			}
		})
	}
}

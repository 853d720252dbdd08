package drawing

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
)

// numberOf reads a picture's name or number. It gives 0 for anything else.
func numberOf(g *game.Game, name string) uint16 {
	number, named := g.Names.Number(gac.RefPicture, name)
	if !named {
		number, _ = plaintext.Number(name, 1, game.Kinds[gac.RefPicture].Highest)
	}
	return uint16(number)
}

// Label returns a picture's name, or else its number.
func Label(g *game.Game, number uint16) string {
	return cmp.Or(g.Names.Name(gac.RefPicture, int(number)), strconv.Itoa(int(number)))
}

// Numbers lists a game's pictures, apart from those that only hold the rest of a long traced one.
func Numbers(g *game.Game) (numbers []uint16) {
	for _, p := range g.DB.Pictures {
		isPart := func(t game.Tracing) bool { return slices.Contains(t.Pictures[1:], p.Number) }
		if !slices.ContainsFunc(g.Tracings, isPart) {
			numbers = append(numbers, p.Number)
		}
	}
	return numbers
}

// tracingOf returns nil for a picture that was not traced.
func tracingOf(g *game.Game, number uint16) *game.Tracing {
	for i, t := range g.Tracings {
		if t.Pictures[0] == number {
			return &g.Tracings[i]
		}
	}
	return nil
}

// usedNumbers has those that a room or a CALL gives, whether or not there is such a picture.
func usedNumbers(db *gac.Database) map[uint16]bool {
	used := map[uint16]bool{}
	for _, room := range db.Rooms {
		used[room.Picture] = true
	}
	for _, p := range db.Pictures {
		for _, c := range p.Commands {
			if c.Op == gac.DrawCall {
				used[c.Target()] = true
			}
		}
	}
	return used
}

// freeNumber returns the lowest that no picture, room or CALL has.
func freeNumber(db *gac.Database) uint16 {
	taken := usedNumbers(db)
	for _, p := range db.Pictures {
		taken[p.Number] = true
	}
	number := uint16(1)
	for taken[number] {
		number++
	}
	return number
}

func indexOf(g *game.Game, number uint16) int {
	return slices.IndexFunc(g.DB.Pictures, func(p gac.Picture) bool { return p.Number == number })
}

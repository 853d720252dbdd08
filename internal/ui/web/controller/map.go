package controller

import (
	"cmp"
	"image"

	"github.com/zxgac/zxgac/internal/analysis/gamemap"
)

// Map is the map so far, ready to draw, in pixels.
type Map struct {
	Width  int        `json:"width"`
	Height int        `json:"height"`
	Rooms  []MapRoom  `json:"rooms"`
	Lines  []MapLine  `json:"lines"`
	Labels []MapLabel `json:"labels"`
}

// Box is a rectangle.
type Box struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
}

// MapRoom is a room that the player has been in.
type MapRoom struct {
	Box    Box    `json:"box"`
	Number uint16 `json:"number"`
	Name   string `json:"name"`
	// Rows is the name, broken to fit the box.
	Rows []string `json:"rows"`
	Here bool     `json:"here"`
	// Exits puts the lines that leave it into words, for a screen reader.
	Exits []string `json:"exits"`
}

// MapLine is a way between two rooms. One with an arrow has been taken in one direction only.
type MapLine struct {
	Points [][2]int `json:"points"`
	Arrow  bool     `json:"arrow"`
}

// MapLabel is a command, or the number of the room that a line leads to.
type MapLabel struct {
	Box  Box    `json:"box"`
	Text string `json:"text"`
}

// How a name fits a room's box.
const nameChars, nameRows = 17, 4

// Map lays out the rooms that the player has been in.
func (c *Controller) Map() Map {
	seen := c.bundle.Map.Seen(&c.live.Explored().Explored, false)
	layout := seen.Layout()
	drawn := Map{Width: layout.Size.X, Height: layout.Size.Y, Rooms: []MapRoom{}, Lines: []MapLine{}, Labels: []MapLabel{}}
	exits := map[uint16][]string{}
	for _, exit := range seen.Exits {
		exits[exit.From] = append(exits[exit.From], cmp.Or(exit.Command, "a way")+" to "+c.roomName(exit.To))
	}
	state := c.live.Engine().State()
	for _, box := range layout.Boxes {
		number := box.Room.Number
		name := c.roomName(number)
		drawn.Rooms = append(drawn.Rooms, MapRoom{
			Box:    boxOf(box.Bounds),
			Number: number,
			Name:   name,
			Rows:   append([]string{}, gamemap.Wrap(name, nameChars, nameRows)...),
			Here:   number == state.Room(),
			Exits:  append([]string{}, exits[number]...),
		})
	}
	for _, line := range layout.Lines {
		points := [][2]int{}
		for _, point := range line.Path {
			points = append(points, [2]int{point.X, point.Y})
		}
		drawn.Lines = append(drawn.Lines, MapLine{Points: points, Arrow: line.Arrow})
	}
	for _, label := range layout.Labels {
		drawn.Labels = append(drawn.Labels, MapLabel{Box: boxOf(label.Bounds), Text: label.Text})
	}
	return drawn
}

func boxOf(r image.Rectangle) Box { return Box{X: r.Min.X, Y: r.Min.Y, Width: r.Dx(), Height: r.Dy()} }

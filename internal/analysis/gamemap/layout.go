package gamemap

import (
	"image"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Lines run along a grid with ten nodes to a cell. A room covers seven each way, which leaves three lanes between rooms.
const (
	pitch    = 10
	halfRoom = 3
	origin   = 7  // the node at the centre of the first cell
	nodeX    = 22 // pixels between nodes
	nodeY    = 14
)

// The most cells that a line may span. Rooms further apart are joined by labels.
const (
	longestStraight = 64
	longestRouted   = 7
	longestJump     = 3 // a one-way exit made by a condition
)

// The pixels that a label needs.
const (
	labelCharWidth = 5
	labelHeight    = 12
	longestLabel   = 16 // characters
)

// Layout is a map ready to draw, in pixels at a scale that suits 11-pixel text. North is up.
type Layout struct {
	Map    *Map
	Size   image.Point
	Boxes  []Box // one for each of Map.Rooms
	Lines  []Line
	Labels []Label

	links []*link
}

// Box is a room's place.
type Box struct {
	Room   *Room
	Cell   image.Point // its column and row
	Bounds image.Rectangle
	// Unshown holds the exits for which the room's edge had no space left.
	Unshown []Exit
}

// Line is an exit, with any that leads back.
type Line struct {
	Path   []image.Point // from the edge of the room that Exits[0] leaves
	Exits  []Exit
	Arrow  bool // at the end of the path: there is no way back along it
	Dashed bool // a condition decides
}

// Label is a command, or the room that a line would have gone to.
type Label struct {
	Text   string
	Bounds image.Rectangle
	Target bool
}

// Layout places the rooms as a player would draw them. The same map always gives the same layout.
func (m *Map) Layout() *Layout {
	l := &Layout{Map: m, links: m.links()}
	cells := m.place(l.links)
	half := image.Pt(halfRoom, halfRoom)
	for i, cell := range cells {
		bounds := image.Rectangle{pixel(centre(cell).Sub(half)), pixel(centre(cell).Add(half))}
		l.Boxes = append(l.Boxes, Box{Room: &m.Rooms[i], Cell: cell, Bounds: bounds})
	}
	l.Size = pixel(centre(extent(cells).Max).Add(image.Pt(origin-pitch, origin-pitch)))
	l.connect(cells)
	return l
}

// Box returns a room's place by its number, or nil.
func (l *Layout) Box(room uint16) *Box {
	if i := l.Map.index(room); i >= 0 {
		return &l.Boxes[i]
	}
	return nil
}

func centre(cell image.Point) image.Point { return cell.Mul(pitch).Add(image.Pt(origin, origin)) }
func pixel(node image.Point) image.Point  { return image.Pt(node.X*nodeX, node.Y*nodeY) }

// connect draws the straight links, then routes the others round them, and leaves stubs for the rest.
func (l *Layout) connect(cells []image.Point) {
	r := newRouter(cells, l.links)
	paths := map[*link][]image.Point{}
	var winding []*link
	for _, k := range l.links {
		if k.dangles() {
			continue
		}
		paths[k] = r.straight(k)
		if paths[k] == nil && r.worthRouting(k) {
			winding = append(winding, k)
		}
	}
	slices.SortStableFunc(winding, func(a, b *link) int { return r.span(a) - r.span(b) })
	for _, k := range winding {
		paths[k] = r.route(k)
	}
	labels := labeller{layout: l, taken: map[image.Point][]image.Rectangle{}, router: r}
	for _, k := range l.links {
		for side, e := range k.ends {
			if paths[k] == nil && len(e.exits) > 0 {
				l.addStub(r, &labels, k, side)
			}
		}
	}
	for _, k := range l.links {
		path := paths[k]
		if path == nil {
			continue
		}
		// Where only one way depends on a condition, each half of the line is drawn by itself.
		halves := !k.oneWay() && k.ends[0].conditional() != k.ends[1].conditional()
		if !halves {
			l.Lines = append(l.Lines, Line{corners(path), slices.Concat(k.ends[0].exits, k.ends[1].exits), k.oneWay(), k.conditional()})
		}
		for side, e := range k.ends {
			if halves {
				l.Lines = append(l.Lines, Line{corners(path[:(len(path)+1-side)/2+side]), e.exits, false, e.conditional()})
			}
			labels.along(path, e.caption(r.onCompass(k, side)))
			slices.Reverse(path)
		}
	}
}

// addStub draws a short arrow that names the room it leads to.
func (l *Layout) addStub(r *router, labels *labeller, k *link, side int) {
	e := k.ends[side]
	p, ok := r.stubPort(k, side)
	if !ok {
		l.Boxes[e.room].Unshown = append(l.Boxes[e.room].Unshown, e.exits...)
		return
	}
	from := pixel(centre(r.cells[e.room]).Add(p.at))
	const length = 13
	to := from.Add(p.out.step().Mul(length))
	l.Lines = append(l.Lines, Line{[]image.Point{from, to}, e.exits, true, e.conditional()})
	text := strings.TrimSpace(shorten(e.caption(r.onCompass(k, side)), longestLabel-6) + " " + k.target(side))
	labels.beyond(to, p.out.step(), text)
}

// target names the room that one side of a link leads to.
func (k *link) target(side int) string {
	switch other := k.ends[1-side]; {
	case other.number == Unexplored:
		return "?"
	case other.room < 0:
		return strconv.Itoa(int(other.number)) + "?"
	default:
		return strconv.Itoa(int(other.number))
	}
}

// caption lists the commands for an end of a link, leaving out a compass point that its position shows.
func (e end) caption(onCompass bool) string {
	var words []string
	for _, exit := range e.exits {
		word := exit.Command
		if exit.Direction != NoDirection && !strings.Contains(word, " ") {
			word = exit.Direction.String()
		}
		if word != "" && (!onCompass || !exit.Direction.IsCompass()) && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return strings.Join(words, ", ")
}

// corners converts a path of nodes to pixels, keeping only its ends and turns.
func corners(path []image.Point) (points []image.Point) {
	for i, node := range path {
		if i == 0 || i == len(path)-1 || node.Sub(path[i-1]) != path[i+1].Sub(node) {
			points = append(points, pixel(node))
		}
	}
	return points
}

// labeller keeps labels off rooms and off each other, where it can.
type labeller struct {
	layout *Layout
	router *router
	taken  map[image.Point][]image.Rectangle // by the cell of each label's centre
}

func labelBounds(middle image.Point, text string) image.Rectangle {
	half := image.Pt((utf8.RuneCountInString(text)*labelCharWidth+6)/2, labelHeight/2)
	return image.Rectangle{middle.Sub(half), middle.Add(half)}
}

// along puts a label on a path, as near to its start as there is space.
func (lb *labeller) along(path []image.Point, text string) {
	if text == "" {
		return
	}
	text = shorten(text, longestLabel)
	var places []image.Rectangle
	for _, shift := range []int{0, -labelHeight / 2, labelHeight / 2, -labelHeight, labelHeight} {
		for _, node := range path[1:min(len(path)/2+1, pitch)] {
			places = append(places, labelBounds(pixel(node).Add(image.Pt(0, shift)), text))
		}
	}
	lb.add(Label{Text: text}, places)
}

// beyond puts a label at the tip of a stub.
func (lb *labeller) beyond(tip, step image.Point, text string) {
	bounds := labelBounds(tip, text)
	bounds = bounds.Add(image.Pt(step.X*bounds.Dx()/2, step.Y*bounds.Dy()/2))
	var places []image.Rectangle
	for _, shift := range []image.Point{{}, {-bounds.Dx() / 3, 0}, {bounds.Dx() / 3, 0}, {0, labelHeight / 2}, {0, -labelHeight / 2}} {
		places = append(places, bounds.Add(shift))
	}
	lb.add(Label{Text: text, Target: true}, places)
}

func (lb *labeller) add(label Label, places []image.Rectangle) {
	label.Bounds = slices.MinFunc(places, func(a, b image.Rectangle) int { return lb.overlap(a) - lb.overlap(b) })
	cell := cellAt(label.Bounds)
	lb.taken[cell] = append(lb.taken[cell], label.Bounds)
	lb.layout.Labels = append(lb.layout.Labels, label)
}

func cellAt(r image.Rectangle) image.Point {
	return tileOf(image.Pt((r.Min.X+r.Max.X)/2/nodeX, (r.Min.Y+r.Max.Y)/2/nodeY))
}

func (lb *labeller) overlap(r image.Rectangle) (area int) {
	cover := func(other image.Rectangle) {
		common := r.Intersect(other)
		area += common.Dx() * common.Dy()
	}
	for d := NoDirection; d <= NorthWest; d++ {
		cell := cellAt(r).Add(d.step())
		if room, ok := lb.router.roomAt[cell]; ok {
			cover(lb.layout.Boxes[room].Bounds)
		}
		for _, other := range lb.taken[cell] {
			cover(other)
		}
	}
	return area
}

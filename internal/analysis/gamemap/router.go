package gamemap

import (
	"image"
	"slices"
)

// port is a node on a room's edge, from the room's centre, and the way that a line leaves it.
type port struct {
	at  image.Point
	out Direction
}

func compassPort(d Direction) port { return port{d.step().Mul(halfRoom), d} }

// sparePorts lie between the compass points, so that a line from one is not taken for a compass exit.
var sparePorts = []port{
	{image.Pt(2, -3), North}, {image.Pt(2, 3), South}, {image.Pt(-2, -3), North}, {image.Pt(-2, 3), South},
	{image.Pt(3, -2), East}, {image.Pt(-3, -2), West}, {image.Pt(3, 2), East}, {image.Pt(-3, 2), West},
	{image.Pt(3, -1), East}, {image.Pt(-3, -1), West}, {image.Pt(3, 1), East}, {image.Pt(-3, 1), West},
}

// What lies at a node: a bit for each of the four ways that a line can run through it, and these.
const (
	nodeLines    = 0x0F
	nodeRoom     = 0x10
	nodeReserved = 0x20 // just outside a port that has an owner
)

func lineBit(heading Direction) uint8 { return 1 << ((heading - North) % 4) }

// tile holds the nodes of one cell.
type tile [pitch][pitch]uint8

func tileOf(node image.Point) image.Point {
	const shift = pitch + pitch/2 - origin // keeps the division away from negative numbers
	return node.Add(image.Pt(shift, shift)).Div(pitch).Sub(image.Pt(1, 1))
}

// router finds paths for links.
type router struct {
	cells  []image.Point
	roomAt map[image.Point]int
	tiles  map[image.Point]*tile
	owners map[roomPort]linkEnd
	search search
	work   budget
}

type roomPort struct {
	room int
	port port
}

type linkEnd struct {
	link *link
	side int
}

func newRouter(cells []image.Point, links []*link) *router {
	r := &router{cells: cells, roomAt: map[image.Point]int{}, tiles: map[image.Point]*tile{}, owners: map[roomPort]linkEnd{}, work: routingWork}
	for room, cell := range cells {
		r.roomAt[cell] = room
		for y := -halfRoom; y <= halfRoom; y++ {
			for x := -halfRoom; x <= halfRoom; x++ {
				*r.node(centre(cell).Add(image.Pt(x, y))) = nodeRoom
			}
		}
	}
	for _, k := range links {
		for side, e := range k.ends {
			if d := e.direction(); d.IsCompass() && r.free(e.room, compassPort(d)) {
				r.claim(k, side, compassPort(d))
			}
		}
	}
	return r
}

func (r *router) node(at image.Point) *uint8 {
	cell := tileOf(at)
	t := r.tiles[cell]
	if t == nil {
		t = new(tile)
		r.tiles[cell] = t
	}
	within := at.Sub(centre(cell))
	return &t[within.Y+pitch/2][within.X+pitch/2]
}

func (r *router) outside(room int, p port) image.Point {
	return centre(r.cells[room]).Add(p.at).Add(p.out.step())
}

func (r *router) free(room int, p port) bool {
	_, owned := r.owners[roomPort{room, p}]
	return !owned
}

func (r *router) claim(k *link, side int, p port) {
	r.owners[roomPort{k.ends[side].room, p}] = linkEnd{k, side}
	*r.node(r.outside(k.ends[side].room, p)) |= nodeReserved
}

// onCompass reports whether an end of a link has the compass point that its exit is named for.
func (r *router) onCompass(k *link, side int) bool {
	e := k.ends[side]
	return e.direction().IsCompass() && r.owners[roomPort{e.room, compassPort(e.direction())}] == linkEnd{k, side}
}

// choice is a port that an end of a link could use, and how unsuitable it is.
type choice struct {
	port
	cost int
}

func (r *router) choices(k *link, side int) (choices []choice) {
	e := k.ends[side]
	if r.onCompass(k, side) {
		return []choice{{compassPort(e.direction()), 0}}
	}
	natural := e.direction()
	if len(e.exits) == 0 {
		natural = k.ends[0].direction().Opposite()
		if natural.IsCompass() && r.free(e.room, compassPort(natural)) {
			choices = append(choices, choice{compassPort(natural), 0})
		}
	}
	for i, p := range sparePorts {
		if !r.free(e.room, p) {
			continue
		}
		cost := 20 + i/8*30 + i
		if natural == Up && p.out != North || natural == Down && p.out != South || natural.IsCompass() && p.out != natural {
			cost += 40
		}
		choices = append(choices, choice{p, cost})
	}
	return choices
}

// stubPort picks a port for a stub, away from lines if it can.
func (r *router) stubPort(k *link, side int) (port, bool) {
	choices := r.choices(k, side)
	if len(choices) == 0 {
		return port{}, false
	}
	for i, c := range choices {
		at := r.outside(k.ends[side].room, c.port)
		for n := range 3 {
			if *r.node(at.Add(c.out.step().Mul(n))) != 0 {
				choices[i].cost += 100
			}
		}
	}
	best := slices.MinFunc(choices, func(a, b choice) int { return a.cost - b.cost }).port
	r.claim(k, side, best)
	return best, true
}

func (r *router) span(k *link) int {
	offset := r.cells[k.ends[1].room].Sub(r.cells[k.ends[0].room])
	return max(offset.X, -offset.X) + max(offset.Y, -offset.Y)
}

func (r *router) worthRouting(k *link) bool {
	if k.oneWay() && k.conditional() {
		return r.span(k) <= longestJump
	}
	// Lines through a maze would be a tangle.
	return !k.maze && r.span(k) <= longestRouted
}

// straight returns the path of a compass exit whose room lies just where it says, or nil.
func (r *router) straight(k *link) []image.Point {
	d := k.ends[0].direction()
	from, to := r.cells[k.ends[0].room], r.cells[k.ends[1].room]
	if !r.onCompass(k, 0) || !inLine(to.Sub(from), d.step()) || distance(to.Sub(from)) > longestStraight {
		return nil
	}
	arrival := compassPort(d.Opposite())
	if !slices.Contains(r.choices(k, 1), choice{arrival, 0}) {
		return nil
	}
	path := []image.Point{centre(from).Add(compassPort(d).at)}
	for at, last := path[0], centre(to).Add(arrival.at); at != last; {
		at = at.Add(d.step())
		if at != last && *r.node(at)&(nodeRoom|lineBit(d)) != 0 {
			return nil
		}
		path = append(path, at)
	}
	r.claim(k, 1, arrival)
	r.lay(path)
	return path
}

// route returns a path for a link round whatever is in its way, or nil.
func (r *router) route(k *link) []image.Point {
	if !r.work.left() {
		return nil
	}
	var terminals [2][]terminal
	for side, e := range k.ends {
		for _, c := range r.choices(k, side) {
			terminals[side] = append(terminals[side], terminal{r.outside(e.room, c.port), c})
		}
	}
	a, b := centre(r.cells[k.ends[0].room]), centre(r.cells[k.ends[1].room])
	area := image.Rectangle{a, b}.Canon().Inset(-pitch - pitch/2 - 1).Intersect(image.Rect(1, 1, 1<<30, 1<<30))
	r.search.reset(area, r.node)
	path, ports := r.search.run(terminals, &r.work)
	if path == nil {
		return nil
	}
	path = slices.Concat([]image.Point{a.Add(ports[0].at)}, path, []image.Point{b.Add(ports[1].at)})
	r.claim(k, 0, ports[0])
	r.claim(k, 1, ports[1])
	r.lay(path)
	return path
}

// lay marks a path's nodes, so that later ones may cross it but not run along it.
func (r *router) lay(path []image.Point) {
	for i := 1; i < len(path); i++ {
		heading := North
		for heading.step() != path[i].Sub(path[i-1]) {
			heading++
		}
		*r.node(path[i-1]) |= lineBit(heading)
		*r.node(path[i]) |= lineBit(heading)
	}
}

package gamemap

import (
	"fmt"
	"strings"
)

var dotPorts = [...]string{North: "n", NorthEast: "ne", East: "e", SouthEast: "se", South: "s", SouthWest: "sw", West: "w", NorthWest: "nw"}

// Graphviz reads escapes such as \N, and HTML entities, even in a quoted string.
var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`)

func dotString(lines ...string) string {
	return `"` + dotEscapes.Replace(strings.Join(lines, "\n")) + `"`
}

// DOT writes the map for Graphviz, with an edge for each link and a cluster for each region.
// The dot program lays it out afresh; neato -n keeps the rooms where Layout put them.
func (l *Layout) DOT() string {
	var w strings.Builder
	w.WriteString("digraph map {\n")
	if l.Map.Title != "" {
		fmt.Fprintf(&w, "\tlabel=%s\n", dotString(l.Map.Title))
	}
	w.WriteString("\tnode [shape=box, style=filled, fontname=Helvetica, fontsize=11]\n\tedge [fontname=Helvetica, fontsize=9]\n")
	byRegion := make([][]Box, len(l.Map.Regions)+1)
	for _, box := range l.Boxes {
		byRegion[box.Room.Region] = append(byRegion[box.Room.Region], box)
	}
	for _, box := range byRegion[0] {
		l.writeNode(&w, "\t", box)
	}
	for i, region := range l.Map.Regions {
		fmt.Fprintf(&w, "\tsubgraph cluster_%d {\n\t\tlabel=%s\n", i+1, dotString(region.Name))
		for _, box := range byRegion[i+1] {
			l.writeNode(&w, "\t\t", box)
		}
		w.WriteString("\t}\n")
	}
	missing := map[uint16]bool{}
	for _, k := range l.links {
		if to := k.ends[1]; to.room < 0 && !missing[to.number] {
			missing[to.number] = true
			fmt.Fprintf(&w, "\t%d [label=%s, style=dotted, pos=\"%d,0\"]\n", to.number, dotString(k.target(0)), len(missing)*pitch*nodeX)
		}
		writeEdge(&w, k)
	}
	return w.String() + "}\n"
}

func (l *Layout) writeNode(w *strings.Builder, indent string, box Box) {
	room := box.Room
	lines := Wrap(fmt.Sprint(room.Number, " ", room.Name), boxChars, 3)
	if len(room.Objects) > 0 {
		lines = append(lines, Wrap("("+strings.Join(room.Objects, ", ")+")", boxChars, 3)...)
	}
	for _, command := range room.Arrivals {
		lines = append(lines, shorten("» "+orEvent(command), boxChars))
	}
	middle := pixel(centre(box.Cell))
	fmt.Fprintf(w, "%s%d [label=%s, fillcolor=%q, pos=\"%d,%d\"", indent, room.Number, dotString(lines...), regionColour(room.Region), middle.X, l.Size.Y-middle.Y)
	if room.Start {
		w.WriteString(", penwidth=3")
	}
	w.WriteString("]\n")
}

func writeEdge(w *strings.Builder, k *link) {
	var attributes []string
	for side, name := range []string{"tail", "head"} {
		e := k.ends[side]
		if e.direction().IsCompass() {
			attributes = append(attributes, name+"port="+dotPorts[e.direction()])
		}
		if caption := e.caption(false); caption != "" {
			attributes = append(attributes, name+"label="+dotString(shorten(caption, 4*longestLabel)))
		}
	}
	if !k.oneWay() {
		attributes = append(attributes, "dir=none")
	}
	if k.conditional() {
		attributes = append(attributes, "style=dashed")
	}
	fmt.Fprintf(w, "\t%d -> %d [%s]\n", k.ends[0].number, k.ends[1].number, strings.Join(attributes, ", "))
}

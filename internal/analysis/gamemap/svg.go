package gamemap

import (
	"fmt"
	"html"
	"image"
	"strings"
)

// regionColours are pale enough for black text, and are used in turn.
var regionColours = []string{"#dcebfa", "#e0f2d8", "#fdebcf", "#ecdff6", "#fbe0e0", "#d6f1ee", "#f5f2c8", "#f9dff0", "#e6e2d8", "#dfe1fb"}

func regionColour(region int) string {
	if region == 0 {
		return "#f6f6f2"
	}
	return regionColours[(region-1)%len(regionColours)]
}

const svgStyle = `.map text{font:11px Helvetica,Arial,"Liberation Sans",sans-serif;fill:#1b1b1b}
.map .box{stroke:#444}.map .start{stroke:#000;stroke-width:3}.map .maze{stroke-dasharray:2 2}
.map .number{font-weight:bold}.map .note{font-size:9px;fill:#9a3412;text-anchor:end}.map .object{font-size:10px;font-style:italic;fill:#1e4f91}
.map .way{fill:none;stroke:#333;stroke-width:1.5;stroke-linejoin:round}.map .if{stroke:#c2410c;stroke-dasharray:5 3}
.map .gap{fill:none;stroke:#fff;stroke-width:5}
.map .label{font-size:9px;text-anchor:middle}.map .target{font-weight:bold}.map .title{font-size:18px;font-weight:bold}`

// How text fits a room's box.
const (
	boxLines   = 6
	boxChars   = 23
	lineHeight = 13
	boxPadding = 5
)

// keyWidth is the space for one entry of the key.
const keyWidth = 250

// SVG draws the map, with a key. Each room's description and each line's exits show as tooltips.
// If links is set, each room is a link to #room-N, for use in a web page.
func (l *Layout) SVG(links bool) string {
	var key, w strings.Builder
	width := max(l.Size.X, 2*keyWidth+40)
	height := l.writeKey(&key, width)
	fmt.Fprintf(&w, `<svg xmlns="http://www.w3.org/2000/svg" class="map" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d">`+"\n", width, height)
	fmt.Fprintf(&w, "<style>%s</style>\n<defs>", svgStyle)
	for _, arrow := range [][2]string{{"way", "#333"}, {"if", "#c2410c"}} {
		fmt.Fprintf(&w, `<marker id="%s-arrow" markerUnits="userSpaceOnUse" markerWidth="9" markerHeight="8" refX="8" refY="4" orient="auto">`+
			`<path d="M0 0L9 4L0 8z" fill="%s"/></marker>`, arrow[0], arrow[1])
	}
	fmt.Fprintf(&w, "</defs>\n<rect width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n", width, height)
	if l.Map.Title != "" {
		writeText(&w, image.Pt(20, 24), "title", l.Map.Title)
	}
	for _, line := range l.Lines {
		writeLine(&w, line)
	}
	for _, box := range l.Boxes {
		if links {
			fmt.Fprintf(&w, `<a href="#room-%d">`, box.Room.Number)
		}
		writeBox(&w, box)
		if links {
			w.WriteString("</a>")
		}
	}
	for _, label := range l.Labels {
		writeLabel(&w, label)
	}
	return w.String() + key.String() + "</svg>\n"
}

// escape makes text safe in XML, which has no way to write control characters.
func escape(text string) string {
	return html.EscapeString(strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' || r == 0xFFFE || r == 0xFFFF {
			return '\uFFFD'
		}
		return r
	}, text))
}

func writeText(w *strings.Builder, at image.Point, class, text string) {
	if class != "" {
		class = ` class="` + class + `"`
	}
	fmt.Fprintf(w, `<text x="%d" y="%d"%s>%s</text>`+"\n", at.X, at.Y, class, escape(text))
}

func writeRect(w *strings.Builder, r image.Rectangle, class, fill string) {
	fmt.Fprintf(w, `<rect x="%d" y="%d" width="%d" height="%d" rx="2" class="%s" fill="%s"/>`, r.Min.X, r.Min.Y, r.Dx(), r.Dy(), class, fill)
}

func writeLine(w *strings.Builder, line Line) {
	var points, tips []string
	for _, p := range line.Path {
		points = append(points, fmt.Sprint(p.X, p.Y))
	}
	for _, exit := range line.Exits {
		tips = append(tips, exit.String())
	}
	path := strings.Join(points, "L")
	kind := "way"
	class := "way"
	arrow := ""
	if line.Dashed {
		kind, class = "if", "way if"
	}
	if line.Arrow {
		arrow = ` marker-end="url(#` + kind + `-arrow)"`
	}
	// The white edge shows which line passes over which.
	fmt.Fprintf(w, `<g><title>%s</title><path class="gap" d="M%s"/><path class="%s" d="M%[2]s"%[4]s/></g>`+"\n",
		escape(strings.Join(tips, "\n")), path, class, arrow)
}

// String describes an exit, as in "3 to 7: climb tree (low 12)".
func (e Exit) String() string {
	text := fmt.Sprintf("%d to %d", e.From, e.To)
	if e.To == Unexplored {
		text = fmt.Sprintf("%d to ?", e.From)
	}
	if e.Command != "" {
		text += ": " + e.Command
	}
	if e.Conditional() {
		text += fmt.Sprintf(" (%v)", e.Condition)
	}
	return text
}

func writeBox(w *strings.Builder, box Box) {
	room := box.Room
	class := "box"
	tips := []string{fmt.Sprintf("%d: %s", room.Number, room.Text)}
	var notes []string
	if room.Start {
		class = "box start"
		notes = append(notes, "start")
	} else if room.Maze {
		class = "box maze"
		notes = append(notes, "maze")
	}
	if len(room.Objects) > 0 {
		tips = append(tips, "Objects: "+strings.Join(room.Objects, ", "))
	}
	for _, command := range room.Arrivals {
		notes = append(notes, "» "+orEvent(command))
		tips = append(tips, "From many rooms: "+orEvent(command))
	}
	if len(box.Unshown) > 0 {
		notes = append(notes, fmt.Sprintf("+%d exits", len(box.Unshown)))
	}
	for _, exit := range box.Unshown {
		tips = append(tips, exit.String())
	}
	fmt.Fprintf(w, "<g><title>%s</title>", escape(strings.Join(tips, "\n")))
	writeRect(w, box.Bounds, class, regionColour(room.Region))
	at := box.Bounds.Min.Add(image.Pt(boxPadding, lineHeight))
	writeText(w, at, "number", fmt.Sprint(room.Number))
	if len(notes) > 0 {
		writeText(w, image.Pt(box.Bounds.Max.X-boxPadding, at.Y), "note", shorten(strings.Join(notes, " "), boxChars-2))
	}
	objects := strings.Join(room.Objects, ", ")
	name := Wrap(room.Name, fitting(room.Name, boxChars), boxLines-1-len(Wrap(objects, boxChars, 2)))
	for _, line := range name {
		at.Y += lineHeight
		writeText(w, at, "", line)
	}
	for _, line := range Wrap(objects, fitting(objects, boxChars+2), boxLines-1-len(name)) {
		at.Y += lineHeight
		writeText(w, at, "object", line)
	}
	w.WriteString("</g>\n")
}

// fitting allows for capitals being wider, since some games are written in nothing else.
func fitting(text string, chars int) int {
	capitals := 0
	for _, r := range text {
		if r >= 'A' && r <= 'Z' {
			capitals++
		}
	}
	return chars * 2 * (len(text) + 1) / (2*(len(text)+1) + capitals)
}

func orEvent(command string) string {
	if command == "" {
		return "event"
	}
	return command
}

func writeLabel(w *strings.Builder, label Label) {
	class := "label"
	if label.Target {
		class = "label target"
	}
	writeRect(w, label.Bounds, "tag", "#fff")
	writeText(w, image.Pt((label.Bounds.Min.X+label.Bounds.Max.X)/2, label.Bounds.Max.Y-3), class, label.Text)
}

// writeKey explains the regions and the marks, under the map, and returns the height of the whole.
func (l *Layout) writeKey(w *strings.Builder, width int) int {
	const left, rowHeight, sample = 20, 20, 40
	at := image.Pt(left-keyWidth, l.Size.Y+rowHeight)
	entry := func(text string) image.Rectangle {
		at.X += keyWidth
		if at.X+keyWidth > width {
			at = image.Pt(left, at.Y+rowHeight)
		}
		writeText(w, at.Add(image.Pt(sample+8, 4)), "", shorten(text, 38))
		return image.Rect(at.X, at.Y-6, at.X+sample, at.Y+6)
	}
	line := func(text string, length int, style Line) {
		entry(text)
		style.Path = []image.Point{at, at.Add(image.Pt(length, 0))}
		writeLine(w, style)
	}
	line("one way only", sample, Line{Arrow: true})
	line("made by a condition", sample, Line{Dashed: true})
	line("leads to that room (12?: not defined)", sample/2, Line{Arrow: true})
	writeLabel(w, Label{"12", labelBounds(at.Add(image.Pt(sample-10, 0)), "12"), true})
	entry("an object that starts here")
	writeText(w, at.Add(image.Pt(8, 4)), "object", "lamp")
	entry("leads here from many rooms")
	writeText(w, at.Add(image.Pt(sample, 4)), "note", "» jump")
	at.X = width
	for i, region := range l.Map.Regions {
		writeRect(w, entry(region.Name), "box", regionColour(i+1))
	}
	return at.Y + rowHeight
}

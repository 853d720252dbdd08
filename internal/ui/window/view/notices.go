package view

import (
	"image"

	"github.com/zxgac/zxgac/internal/ui/window/controller"
)

// placedNotice is a notice with its lines broken.
type placedNotice struct {
	*controller.Notice
	area  image.Rectangle
	lines []string
	// button is where its button goes, if it has one.
	button image.Point
}

const noticePadding = 10

// placeNotices stacks the notices at the top of the stage, clear of the line that is being typed.
func (v *View) placeNotices() (placed []placedNotice, bounds image.Rectangle) {
	const maxLines = 8
	face := v.face(regular, 13)
	padding := v.px(noticePadding)
	widest := min(v.Stage.Dx()-2*v.px(gap), v.px(760)) - 2*padding
	top := v.px(gap)
	for _, notice := range v.controller.Notices() {
		var beside, below int
		if notice.Button.Label != "" {
			beside = v.buttonWidth(notice.Button) + padding
			if beside > widest/3 {
				beside, below = 0, v.px(buttonHeight+gap)
			}
		}
		lines := face.wrap(notice.Text, widest-beside)
		lines = lines[:min(len(lines), maxLines)]
		size := image.Pt(0, max(len(lines)*face.height+v.px(gap), v.px(buttonHeight))+2*v.px(gap)+below)
		for _, line := range lines {
			size.X = max(size.X, face.width(line)+beside+2*padding)
		}
		area := image.Rectangle{Max: size}.Add(image.Pt((v.Stage.Dx()-size.X)/2, top))
		button := image.Pt(area.Max.X-v.px(gap)-v.buttonWidth(notice.Button), area.Max.Y-v.px(gap+buttonHeight))
		placed = append(placed, placedNotice{notice, area, lines, button})
		bounds = bounds.Union(area)
		top = area.Max.Y + v.px(gap)
	}
	return placed, bounds
}

func (v *View) paintNotices(c canvas, notices []placedNotice) {
	face := v.face(regular, 13)
	for _, n := range notices {
		edge, back := faintInk, surface
		if n.IsError {
			edge, back = red, redBack
		}
		c.framed(n.area, v.px(7), v.px(1), edge, back)
		v.clickable(c, n.area, func() { v.controller.Dismiss(n.Notice) })
		for i, line := range n.lines {
			c.text(face, n.area.Min.Add(image.Pt(v.px(noticePadding), v.px(1.5*gap)+i*face.height)), ink, line)
		}
		if n.Button.Label != "" {
			v.paintButton(c, n.button, n.Button)
		}
	}
}

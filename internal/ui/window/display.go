//go:build !nowindow

package window

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/zxgac/zxgac/internal/ui/window/controller"
	"github.com/zxgac/zxgac/internal/ui/window/view"
	"github.com/zxgac/zxgac/ula"
)

// texture is a picture on the graphics card, and its place in the window.
type texture struct {
	image    *ebiten.Image
	place    image.Rectangle
	revision uint64
}

// load replaces the picture. With no pixels, the texture is no longer shown.
func (t *texture) load(size image.Point, pixels []byte, revision uint64) {
	if t.image != nil && t.image.Bounds().Size() != size {
		t.image.Deallocate()
		t.image = nil
	}
	t.revision = revision
	if pixels == nil {
		return
	}
	if t.image == nil {
		t.image = ebiten.NewImage(size.X, size.Y)
	}
	t.image.WritePixels(pixels)
}

func (t *texture) draw(screen *ebiten.Image) {
	if t.image == nil {
		return
	}
	var options ebiten.DrawImageOptions
	size := t.image.Bounds().Size()
	options.GeoM.Scale(float64(t.place.Dx())/float64(size.X), float64(t.place.Dy())/float64(size.Y))
	if t.place.Dx()%size.X != 0 {
		// Only the edges between pixels are blended, so that they all look the same size and stay sharp.
		options.Filter = ebiten.FilterPixelated
	}
	options.GeoM.Translate(float64(t.place.Min.X), float64(t.place.Min.Y))
	screen.DrawImage(t.image, &options)
}

// display draws only what has changed, so that a game that waits for a command costs next to nothing.
type display struct {
	picture texture
	pixels  [4 * ula.Width * ula.Height]byte
	layers  [view.LayerCount]texture
	// dirty is the part of the window to draw again, and target what was drawn on last.
	dirty  image.Rectangle
	target *ebiten.Image
}

var everywhere = image.Rect(0, 0, 1<<20, 1<<20)

func (d *display) update(from *controller.Controller, v *view.View, viewChanged bool) {
	if viewChanged {
		d.dirty, d.picture.place = everywhere, v.Screen
	}
	if picture, revision := from.Picture(); revision != d.picture.revision || d.picture.image == nil {
		view.Colour(d.pixels[:], picture)
		d.picture.load(picture.Rect.Size(), d.pixels[:], revision)
		d.dirty = d.dirty.Union(v.Screen)
	}
	for i, layer := range v.Layers {
		switch t := &d.layers[i]; {
		case layer.Revision == t.revision:
		case layer.Image == nil:
			t.load(image.Point{}, nil, layer.Revision)
		default:
			t.place = layer.Image.Rect
			t.load(t.place.Size(), layer.Image.Pix, layer.Revision)
		}
	}
}

func (d *display) draw(screen *ebiten.Image) {
	if screen != d.target {
		d.target, d.dirty = screen, everywhere
	}
	if d.dirty.Empty() {
		return
	}
	part := screen.SubImage(d.dirty).(*ebiten.Image)
	if d.dirty != d.picture.place {
		part.Fill(view.Backdrop)
	}
	d.picture.draw(part)
	for i := range d.layers {
		if d.layers[i].place.Overlaps(d.dirty) {
			d.layers[i].draw(part)
		}
	}
	d.dirty = image.Rectangle{}
}

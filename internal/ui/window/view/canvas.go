package view

import (
	"image"
	"image/color"
	"image/draw"
	"math"
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

// Backdrop is the colour round the Spectrum's screen.
var Backdrop = rgb(0x0d0f13)

// The other colours.
var (
	surface    = rgb(0x171a21)
	raised     = rgb(0x252a35)
	hovered    = rgb(0x323949)
	rule       = rgb(0x2b313d)
	ink        = rgb(0xe3e6ec)
	dimInk     = rgb(0x98a1b2)
	faintInk   = rgb(0x626b7d)
	accent     = rgb(0x55d3e6)
	accentBack = rgb(0x1a4650)
	marked     = rgb(0xf2ca5c)
	markedBack = rgb(0x332e1e)
	red        = rgb(0xff8078)
	redBack    = rgb(0x4a2024)
	green      = rgb(0x74d684)
)

// canvas paints in an image, in the window's coordinates, and never outside the image's bounds.
type canvas struct{ *image.RGBA }

func (c canvas) clip(r image.Rectangle) canvas { return canvas{c.SubImage(r).(*image.RGBA)} }

func (c canvas) fill(r image.Rectangle, colour color.RGBA) {
	draw.Draw(c.RGBA, r, image.NewUniform(colour), image.Point{}, draw.Src)
}

// blend lays a colour over one pixel, of which it covers a part from 0 to 1.
func (c canvas) blend(x, y int, colour color.RGBA, cover float64) {
	if cover <= 0 || !image.Pt(x, y).In(c.Rect) {
		return
	}
	cover = min(cover, 1)
	pixel := c.Pix[c.PixOffset(x, y):]
	for i, value := range [4]uint8{colour.R, colour.G, colour.B, colour.A} {
		pixel[i] = uint8(float64(value)*cover + float64(pixel[i])*(1-cover) + 0.5)
	}
}

func (c canvas) rounded(r image.Rectangle, radius int, colour color.RGBA) {
	radius = min(radius, r.Dx()/2, r.Dy()/2)
	c.fill(image.Rect(r.Min.X, r.Min.Y+radius, r.Max.X, r.Max.Y-radius), colour)
	c.fill(image.Rect(r.Min.X+radius, r.Min.Y, r.Max.X-radius, r.Max.Y), colour)
	for y := range radius {
		for x := range radius {
			cover := float64(radius) + 0.5 - math.Hypot(float64(radius-x)-0.5, float64(radius-y)-0.5)
			c.blend(r.Min.X+x, r.Min.Y+y, colour, cover)
			c.blend(r.Max.X-1-x, r.Min.Y+y, colour, cover)
			c.blend(r.Min.X+x, r.Max.Y-1-y, colour, cover)
			c.blend(r.Max.X-1-x, r.Max.Y-1-y, colour, cover)
		}
	}
}

// framed is a rounded box with an edge of another colour.
func (c canvas) framed(r image.Rectangle, radius, edge int, outside, inside color.RGBA) {
	c.rounded(r, radius, outside)
	c.rounded(r.Inset(edge), max(radius-edge, 0), inside)
}

// line draws a smooth line, in dashes of some length unless that is 0.
func (c canvas) line(from, to image.Point, width, dash float64, colour color.RGBA) {
	dx := float64(to.X - from.X)
	dy := float64(to.Y - from.Y)
	length := math.Hypot(dx, dy)
	if length == 0 {
		return
	}
	area := image.Rectangle{from, to}.Canon().Inset(-int(width) - 1).Intersect(c.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			px := float64(x - from.X)
			py := float64(y - from.Y)
			along := min(max((px*dx+py*dy)/length, 0), length)
			if dash == 0 || int(along/dash)%2 == 0 {
				c.blend(x, y, colour, width/2+0.5-math.Hypot(px-along*dx/length, py-along*dy/length))
			}
		}
	}
}

// stripes draws the Spectrum's four slanting colours in a box.
func (c canvas) stripes(r image.Rectangle) {
	slant := float64(r.Dy()) / 2.5
	band := (float64(r.Dx()) - slant) / 4
	for i, colour := range []color.RGBA{rgb(0xe8453c), rgb(0xf7c531), rgb(0x4cb748), rgb(0x2aa9e0)} {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			left := float64(r.Min.X) + float64(i)*band + slant*float64(r.Max.Y-y)/float64(r.Dy())
			for x := int(left); x <= int(left+band); x++ {
				c.blend(x, y, colour, min(float64(x+1)-left, left+band+0.5-float64(x)))
			}
		}
	}
}

package view

import (
	"encoding/binary"
	"image"
)

// Colour writes a picture's pixels as red, green, blue and alpha.
func Colour(pixels []byte, picture *image.Paletted) {
	var colours [256]uint32
	for i, colour := range picture.Palette {
		r, g, b, _ := colour.RGBA()
		colours[i] = r>>8 | g>>8<<8 | b>>8<<16 | 0xff<<24
	}
	for i, index := range picture.Pix {
		binary.LittleEndian.PutUint32(pixels[4*i:], colours[index])
	}
}

// Icons returns the window's icon in several sizes.
func Icons() (icons []image.Image) {
	for _, size := range []int{16, 32, 48} {
		c := canvas{image.NewRGBA(image.Rect(0, 0, size, size))}
		c.rounded(c.Rect, size/5, surface)
		c.stripes(image.Rect(size/8, size/4, size*7/8, size*3/4))
		icons = append(icons, c.RGBA)
	}
	return icons
}

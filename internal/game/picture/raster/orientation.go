package raster

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/draw"
)

// upright turns a photograph as its Exif data says, since a phone stores it as the sensor lay.
func upright(img image.Image, jpeg []byte) image.Image {
	orientation := orientationOf(jpeg)
	if orientation < 2 || orientation > 8 {
		return img
	}
	mirrorX := orientation == 2 || orientation == 3 || orientation >= 7
	mirrorY := orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7
	transpose := orientation >= 5
	size := img.Bounds().Size()
	out := image.NewRGBA(image.Rect(0, 0, size.X, size.Y))
	if transpose {
		out.Rect = image.Rect(0, 0, size.Y, size.X)
		out.Stride = 4 * size.Y
	}
	row := image.NewRGBA(image.Rect(0, 0, size.X, 1))
	for y := range size.Y {
		draw.Draw(row, row.Rect, img, img.Bounds().Min.Add(image.Pt(0, y)), draw.Src)
		for x := range size.X {
			to := image.Pt(x, y)
			if mirrorX {
				to.X = size.X - 1 - x
			}
			if mirrorY {
				to.Y = size.Y - 1 - y
			}
			if transpose {
				to.X, to.Y = to.Y, to.X
			}
			out.SetRGBA(to.X, to.Y, row.RGBAAt(x, 0))
		}
	}
	return out
}

// orientationOf returns the value of the Orientation tag in the first directory of a JPEG's Exif data, or 0.
func orientationOf(jpeg []byte) int {
	const (
		searched       = 1 << 16 // Exif comes first, or after one small segment.
		orientationTag = 0x0112
		entrySize      = 12
	)
	_, tiff, _ := bytes.Cut(jpeg[:min(len(jpeg), searched)], []byte("Exif\x00\x00"))
	if len(tiff) < 8 {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := tiff[min(order.Uint32(tiff[4:]), uint32(len(tiff)-2)):]
	entries := directory[2:]
	for range min(int(order.Uint16(directory)), len(entries)/entrySize) {
		if order.Uint16(entries) == orientationTag {
			return int(order.Uint16(entries[8:]))
		}
		entries = entries[entrySize:]
	}
	return 0
}

// Package raster reads PNG, GIF and JPEG images, and makes Spectrum screens and fonts of them.
package raster

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	_ "image/gif" // These register their formats.
	_ "image/jpeg"
	_ "image/png"
)

// The largest image.
const (
	MaxSide   = 16384
	MaxPixels = 64_000_000
)

const (
	pngSignature  = "\x89PNG"
	gifSignature  = "GIF8"
	jpegSignature = "\xFF\xD8\xFF"
)

var errCutShort = errors.New("it is cut short")

// Is reports whether a file starts as a PNG, a GIF or a JPEG does.
func Is(data []byte) bool {
	return startsWith(data, pngSignature) || startsWith(data, gifSignature) || startsWith(data, jpegSignature)
}

func startsWith(data []byte, signature string) bool { return bytes.HasPrefix(data, []byte(signature)) }

// Decode reads an image, or the first frame of an animation. It checks the size and the structure before any pixel.
func Decode(data []byte) (image.Image, error) {
	if !Is(data) {
		return nil, errors.New("is not a PNG, GIF or JPEG image")
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, damaged(err)
	}
	if max(config.Width, config.Height) > MaxSide || config.Width*config.Height > MaxPixels {
		return nil, fmt.Errorf("the image is %d by %d pixels, and the limit is %d million, with %d to a side",
			config.Width, config.Height, MaxPixels/1_000_000, MaxSide)
	}
	if err := checkStructure(data, config.Width*config.Height); err != nil {
		return nil, damaged(err)
	}
	img, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, damaged(err)
	}
	if img.Bounds().Empty() {
		return nil, errors.New("the image has no pixels")
	}
	if startsWith(data, jpegSignature) {
		return upright(img, data), nil
	}
	return img, nil
}

func damaged(cause error) error { return fmt.Errorf("the image is damaged: %w", cause) }

func checkStructure(data []byte, pixels int) error {
	// No format packs better than a PNG of one bit to a pixel, in which a byte can stand for 1,032.
	const mostPixelsPerByte = 8 * 1032
	if pixels > len(data)*mostPixelsPerByte {
		return errCutShort
	}
	switch {
	case startsWith(data, pngSignature):
		return checkChunks(data[8:])
	case startsWith(data, jpegSignature):
		const startOfScan, endOfImage = "\xFF\xDA", "\xFF\xD9"
		if _, scan, _ := bytes.Cut(data, []byte(startOfScan)); !bytes.Contains(scan, []byte(endOfImage)) {
			return errCutShort
		}
	}
	return nil
}

// checkChunks goes through a PNG's chunks, each of which is a length, a type, the data and a checksum.
func checkChunks(chunks []byte) error {
	const framing = 12
	for len(chunks) >= framing {
		length := binary.BigEndian.Uint32(chunks)
		if uint64(length) > uint64(len(chunks)-framing) {
			break
		}
		body := chunks[4:][:4+length]
		if crc32.ChecksumIEEE(body) != binary.BigEndian.Uint32(chunks[8+length:]) {
			return errors.New("a checksum is wrong")
		}
		if startsWith(body, "IEND") {
			return nil
		}
		chunks = chunks[framing+length:]
	}
	return errCutShort
}

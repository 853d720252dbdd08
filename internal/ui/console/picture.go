package console

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"os"
	"slices"
	"strings"

	"golang.org/x/image/draw"
)

// When says when pictures are shown. It is also the value of a flag.
type When string

// The choices. The zero value is Auto.
const (
	Auto   When = "auto"
	Always When = "always"
	Never  When = "never"
)

func (w When) String() string { return string(w) }

// Type names the flag's value in help.
func (When) Type() string { return "auto|always|never" }

// Set reads a choice, in either case.
func (w *When) Set(name string) error {
	if *w = When(strings.ToLower(name)); !slices.Contains([]When{Auto, Always, Never}, *w) {
		return errors.New("it must be auto, always or never")
	}
	return nil
}

type colourDepth uint8

const (
	noColours colourDepth = iota
	eightColours
	cubeColours
	trueColours
)

func terminalColours() colourDepth {
	switch colourTerm := os.Getenv("COLORTERM"); {
	case colourTerm == "truecolor" || colourTerm == "24bit" || os.Getenv("WT_SESSION") != "":
		return trueColours
	case strings.Contains(os.Getenv("TERM"), "256"):
		return cubeColours
	}
	return eightColours
}

// showsBlocks reports false for a terminal that has no colour, or a locale whose characters are not UTF-8.
func showsBlocks() bool {
	_, charset, named := strings.Cut(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG")), ".")
	return !strings.HasPrefix(os.Getenv("TERM"), "vt") && (!named || strings.HasPrefix(strings.ToLower(charset), "utf"))
}

// pictureColumns chooses a picture's width for a terminal, leaving rows for the text. A size of 0 is unknown.
func pictureColumns(columns, rows int) int {
	const full, usual, least, textRows, columnsPerRow = 256, 128, 16, 8, 4
	width := min(cmp.Or(columns, usual), full)
	if rows != 0 {
		width = min(width, (rows-textRows)*columnsPerRow)
	}
	if width > usual && width < full {
		width = usual
	}
	// With a multiple of 32, each of the Spectrum's colour cells covers whole characters.
	if width >= 32 {
		return width &^ 31
	}
	return least
}

// halfBlocks draws a picture in characters, each of which shows two pixels, one above the other.
func halfBlocks(img image.Image, columns int, depth colourDepth) []string {
	size := img.Bounds().Size()
	small := image.NewRGBA(image.Rect(0, 0, columns, columns*size.Y/size.X))
	average := draw.Kernel{Support: 0.5, At: func(float64) float64 { return 1 }}
	average.Scale(small, small.Rect, img, img.Bounds(), draw.Src, nil)
	var rows []string
	for y := 0; y < small.Rect.Dy(); y += 2 {
		var row strings.Builder
		last := ""
		for x := range columns {
			const foreground, background = 3, 4
			colours := depth.code(foreground, small.RGBAAt(x, y)) + ";" + depth.code(background, small.RGBAAt(x, y+1))
			if colours != last {
				row.WriteString("\x1b[" + colours + "m")
			}
			last = colours
			row.WriteString("▀")
		}
		rows = append(rows, row.String()+styleReset)
	}
	return rows
}

// code returns the parameters that select a colour for the foreground (3) or the background (4).
func (d colourDepth) code(layer int, c color.RGBA) string {
	switch d {
	case trueColours:
		return fmt.Sprintf("%d8;2;%d;%d;%d", layer, c.R, c.G, c.B)
	case cubeColours:
		// The cube's levels are 0, 95, 135, 175, 215 and 255.
		level := func(v uint8) int {
			if v < 48 {
				return 0
			}
			return max(int(v)-35, 40) / 40
		}
		return fmt.Sprintf("%d8;5;%d", layer, 16+36*level(c.R)+6*level(c.G)+level(c.B))
	}
	// A shaded area has half the light of a solid one, and must still show.
	const lit = 96
	bit := func(v uint8) uint8 { return min(v/lit, 1) }
	return fmt.Sprintf("%d%d", layer, bit(c.R)|bit(c.G)<<1|bit(c.B)<<2)
}

package view

import (
	"image"
	"image/color"
	"math"
	"strings"

	"github.com/zxgac/zxgac/internal/ui/window/controller"
)

// keyCaps is the keyboard, row by row.
var keyCaps = [4][10]keyCap{
	{
		{"1", "EDIT", "!", "blue", "DEF FN"}, {"2", "CAPS", "@", "red", "FN"}, {"3", "TRUE VID", "#", "magenta", "LINE"},
		{"4", "INV VID", "$", "green", "OPEN #"}, {"5", "←", "%", "cyan", "CLOSE #"}, {"6", "↓", "&", "yellow", "MOVE"},
		{"7", "↑", "'", "white", "ERASE"}, {"8", "→", "(", "", "POINT"},
		{"9", "GRAPH", ")", "", "CAT"}, {"0", "DELETE", "_", "black", "FORMAT"},
	},
	{
		{"Q", "PLOT", "<=", "SIN", "ASN"}, {"W", "DRAW", "<>", "COS", "ACS"}, {"E", "REM", ">=", "TAN", "ATN"},
		{"R", "RUN", "<", "INT", "VERIFY"}, {"T", "RANDOM", ">", "RND", "MERGE"}, {"Y", "RETURN", "AND", "STR$", "["},
		{"U", "IF", "OR", "CHR$", "]"}, {"I", "INPUT", "AT", "CODE", "IN"},
		{"O", "POKE", ";", "PEEK", "OUT"}, {"P", "PRINT", "\"", "TAB", "©"},
	},
	{
		{"A", "NEW", "STOP", "READ", "~"}, {"S", "SAVE", "NOT", "RESTORE", "|"}, {"D", "DIM", "STEP", "DATA", "\\"},
		{"F", "FOR", "TO", "SGN", "{"}, {"G", "GO TO", "THEN", "ABS", "}"}, {"H", "GO SUB", "↑", "SQR", "CIRCLE"},
		{"J", "LOAD", "-", "VAL", "VAL$"}, {"K", "LIST", "+", "LEN", "SCREEN$"},
		{"L", "LET", "=", "USR", "ATTR"}, {"ENTER", "", "", "", ""},
	},
	{
		{"CAPS", "SHIFT", "", "", ""}, {"Z", "COPY", ":", "LN", "BEEP"}, {"X", "CLEAR", "£", "EXP", "INK"},
		{"C", "CONT", "?", "LPRINT", "PAPER"}, {"V", "CLS", "/", "LLIST", "FLASH"}, {"B", "BORDER", "*", "BIN", "BRIGHT"},
		{"N", "NEXT", ",", "INKEY$", "OVER"}, {"M", "PAUSE", ".", "PI", "INVERSE"},
		{"SYMBOL", "SHIFT", "", "", ""}, {"SPACE", "BREAK", "", "", ""},
	},
}

// The help is designed at this size, and scaled to the window.
const (
	helpWidth, helpHeight = 800, 590
	keyPitchX, keyPitchY  = 76, 76
	keyWidth, keyHeight   = 66, 42
	hotKeyRows            = 8
)

// helpGrid is the help's own coordinates.
type helpGrid struct {
	canvas
	faces  typefaces
	origin image.Point
	scale  float64
}

func (s helpGrid) box(x, y, width, height int) image.Rectangle {
	return projection{s.scale, s.origin}.box(image.Rect(x, y, x+width, y+height))
}

func (s helpGrid) face(family family, size float64) *typeface {
	return s.faces.get(family, int(math.Round(size*s.scale)))
}

func (v *View) paintHelp(c canvas) {
	c.fill(c.Rect, Backdrop)
	v.clickable(c, c.Rect, func() { v.controller.Do(v.controller.ToggleHelp) })
	scale := min(float64(c.Rect.Dx())/helpWidth, float64(c.Rect.Dy())/helpHeight, 1.4*v.Zoom)
	s := helpGrid{c, v.faces, c.Rect.Size().Sub(scaled(image.Pt(helpWidth, helpHeight), scale)).Div(2), scale}
	for i, key := range controller.HotKeys {
		x, y := 20+i/hotKeyRows*258, 16+i%hotKeyRows*23
		s.label(s.face(bold, 13), s.box(x, y, 84, 23), accent, key.Keys)
		s.label(s.face(regular, 13), s.box(x+86, y, 170, 23), ink, key.Does)
	}
	s.rounded(s.box(10, 212, 780, 322), int(12*scale), surface)
	for row, keys := range keyCaps {
		for column, key := range keys {
			s.paintKey(25+column*keyPitchX, 238+row*keyPitchY, key)
		}
	}
	x := 20
	for _, part := range []struct {
		colour color.RGBA
		text   string
	}{
		{ink, "White: at the K cursor"},
		{red, "Red on a key: with Alt"},
		{green, "Green: Tab, then the key"},
		{red, "Red below: Tab, then with Alt"},
	} {
		s.label(s.face(regular, 13), s.box(x, 540, 200, 22), part.colour, part.text)
		x += 190
	}
	s.label(s.face(regular, 13), s.box(20, 562, 770, 22), dimInk,
		"Shift is Caps Shift and Alt is Symbol Shift. "+
			"Punctuation can be typed as usual, and pasted BASIC may spell its keywords out.")
}

// keyCap is a key's name, its keyword (or for a digit, what Caps Shift does), its Symbol Shift legend,
// and its two legends in extended mode.
type keyCap struct{ name, keyword, symbol, above, below string }

func (s helpGrid) paintKey(x, y int, key keyCap) {
	small := s.face(regular, 11)
	s.rounded(s.box(x, y, keyWidth, keyHeight), int(6*s.scale), hovered)
	s.label(small, s.box(x+2, y-16, keyPitchX, 16), green, key.above)
	s.label(small, s.box(x+2, y+keyHeight, keyPitchX, 16), red, key.below)
	if len(key.name) > 1 {
		colour := pick(key.name == "SYMBOL", red, ink)
		words := strings.Fields(key.name + " " + key.keyword)
		for i, word := range words {
			s.centred(s.face(bold, 12), s.box(x, y+(keyHeight-16*len(words))/2+16*i, keyWidth, 16), colour, word)
		}
		return
	}
	right := func(face *typeface, top int, colour color.RGBA, text string) {
		area := s.box(x, top, keyWidth-5, 18)
		area.Min.X = area.Max.X - face.width(text)
		s.label(face, area, colour, text)
	}
	s.label(s.face(bold, 18), s.box(x+6, y+2, 24, 22), ink, key.name)
	if isWord := key.symbol != strings.ToLower(key.symbol); isWord {
		right(small, y+3, red, key.symbol)
	} else {
		right(s.face(bold, 14), y+3, red, key.symbol)
	}
	right(small, y+22, ink, key.keyword)
}

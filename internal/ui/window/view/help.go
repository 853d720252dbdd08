package view

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/zxgac/zxgac/internal/ui/window/controller"
	"github.com/zxgac/zxgac/ula"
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

// The help is designed at this size, and scaled to the window. Above the keyboard are lists of keys, or the screen.
const (
	helpWidth, helpHeight = 800, 624
	keyboardTop           = 250
	keyPitchX, keyPitchY  = 76, 76
	keyWidth, keyHeight   = 66, 42
	hotKeyColumns         = 3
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

// helpPlace returns where the help's coordinates lie in the window.
func (l Layout) helpPlace() projection {
	size := l.Stage.Size()
	scale := min(float64(size.X)/helpWidth, float64(size.Y)/helpHeight, 1.4*l.Zoom)
	spare := size.Sub(scaled(image.Pt(helpWidth, helpHeight), scale))
	return projection{scale, spare.Div(2)}
}

// aboveKeyboard returns the part of the help that shows the screen.
func (l Layout) aboveKeyboard() image.Rectangle {
	return image.Rect(0, 0, l.Stage.Dx(), l.helpPlace().box(image.Rect(0, 0, 0, keyboardTop)).Max.Y)
}

// screenInHelp places the screen so that its paper is above the keyboard. The border may be cut off.
func (l Layout) screenInHelp() image.Rectangle {
	const paperHeight = 192
	room := l.aboveKeyboard().Size()
	size := image.Pt(ula.Width, ula.Height).Mul(max(room.Y/paperHeight, 1))
	return image.Rectangle{Max: size}.Add(room.Sub(size).Div(2))
}

func (v *View) paintHelp(c canvas) {
	page := v.controller.HelpPage()
	place := v.helpPlace()
	s := helpGrid{c, v.faces, place.origin, place.scale}
	c.fill(c.Rect, Backdrop)
	if page.Keys == nil {
		c.fill(v.aboveKeyboard(), color.RGBA{})
	}
	// The notices lie under the help, and must not take its clicks.
	v.draggable(c.Rect, nil)
	s.paintKeyList(page.Keys)
	s.rounded(s.box(10, keyboardTop, 780, 318), int(12*s.scale), surface)
	for row, keys := range keyCaps {
		for column, key := range keys {
			x, y := 25+column*keyPitchX, keyboardTop+24+row*keyPitchY
			press := func() { v.controller.Do(func() { v.controller.PressKey(key.keys()) }) }
			back := hovered
			if v.holdable(c, s.box(x, y, keyWidth, keyHeight), press, v.controller.ReleaseKey) {
				back = faintInk
			}
			s.paintKey(x, y, key, pick(page.Shifts&key.keys() != 0, accentBack, back))
		}
	}
	s.paintLegend()
	corner := s.box(0, 0, helpWidth-10, helpHeight-3).Max
	for _, b := range slices.Backward(page.Topics) {
		corner.X -= v.buttonWidth(b)
		v.paintButton(c, image.Pt(corner.X, corner.Y-v.px(buttonHeight)), b)
		corner.X -= v.px(gap)
	}
	note := s.box(20, 594, helpWidth, 26)
	note.Max.X = corner.X
	s.label(s.face(regular, 13), note, dimInk, "Click a key. Shift is CAPS, and Alt is SYMBOL.")
}

func (s helpGrid) paintKeyList(keys []controller.HotKey) {
	const top, bottom = 16, keyboardTop - 10
	rows := (len(keys) + hotKeyColumns - 1) / hotKeyColumns
	for i, key := range keys {
		height := (bottom - top) / rows
		x, y := 20+i/rows*258, top+i%rows*height
		s.label(s.face(bold, 13), s.box(x, y, 84, height), accent, key.Keys)
		s.label(s.face(regular, 13), s.box(x+86, y, 170, height), ink, key.Does)
	}
}

func (s helpGrid) paintLegend() {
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
		s.label(s.face(regular, 13), s.box(x, 568, 200, 22), part.colour, part.text)
		x += 190
	}
}

// keyCap is a key's name, its keyword (or for a digit, what Caps Shift does), its Symbol Shift legend,
// and its two legends in extended mode.
type keyCap struct{ name, keyword, symbol, above, below string }

// keys returns the key's place in the Spectrum's matrix.
func (k keyCap) keys() ula.Keys {
	switch k.name {
	case "ENTER":
		return ula.Enter
	case "SPACE":
		return ula.Space
	case "CAPS":
		return ula.CapsShift
	case "SYMBOL":
		return ula.SymbolShift
	}
	return ula.KeysFor(unicode.ToLower(rune(k.name[0])))
}

func (s helpGrid) paintKey(x, y int, key keyCap, back color.RGBA) {
	small := s.face(regular, 11)
	s.rounded(s.box(x, y, keyWidth, keyHeight), int(6*s.scale), back)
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

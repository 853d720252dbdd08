// Package web writes a game as one web page, which holds an emulated Spectrum and needs no other file.
//
// Folder controller has the page's logic, module makes that into WebAssembly, and page has the script and the style.
// `make web` builds them into folder built.
package web

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/ascii85"
	"encoding/base64"
	"fmt"
	"html/template"
	"image"
	"image/png"
	"io"

	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/ula"
)

var (
	//go:embed page.html
	layout string
	//go:embed built/page.css
	style string
	//go:embed built/page.js
	script string
	//go:embed built/runtime.js
	goRuntime string
	//go:embed built/module.wasm.xz
	module []byte
)

// fields are what page.html shows. The template escapes those that come from the game.
type fields struct {
	Title string
	game.Metadata
	Cover template.URL

	Policy          string
	Style           template.CSS
	Runtime, Script template.JS
	Bundle, Module  template.HTML
}

// Build makes the page of a game, which starts afresh on the project's player.
func Build(g *gamefile.Game) (media.Output, error) {
	bundle, err := NewBundle(g)
	if err != nil {
		return nil, err
	}
	encoded, err := bundle.Encode()
	if err != nil {
		return nil, err
	}
	cover, err := coverOf(g.Screen)
	if err != nil {
		return nil, err
	}
	page := fields{
		Title:    g.ShownTitle(),
		Metadata: g.Metadata,
		Cover:    cover,
		Policy:   policy(),
		Style:    template.CSS(style),
		Runtime:  template.JS(goRuntime),
		Script:   template.JS(script),
		Bundle:   asText(encoded),
		Module:   asText(module),
	}
	parsed, err := template.New("page").Parse(layout)
	return func(w io.Writer) error { return parsed.Execute(w, page) }, err
}

// asText returns data in Ascii85, which is a sixteenth smaller than base64. A tilde stands for "<", which could end
// the element.
func asText(data []byte) template.HTML {
	text := make([]byte, ascii85.MaxEncodedLen(len(data)))
	text = text[:ascii85.Encode(text, data)]
	return template.HTML(bytes.ReplaceAll(text, []byte("<"), []byte("~")))
}

// policy allows the page's own script and style, and no request.
func policy() string {
	return fmt.Sprintf("default-src 'none'; script-src %s %s 'wasm-unsafe-eval'; style-src %s; img-src data:; base-uri 'none'; form-action 'none'",
		hashSource(goRuntime), hashSource(script), hashSource(style))
}

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// coverScale keeps the pixels sharp when the browser fits the cover to the page.
const coverScale = 6

// coverOf returns a loading screen as the URL of an image, which shows before the module has started.
func coverOf(screen []byte) (template.URL, error) {
	if screen == nil {
		return "", nil
	}
	small := ula.Picture((*ula.Screen)(screen), 0)
	paper := small.Rect.Inset(ula.PaperTop)
	paper.Min.X, paper.Max.X = ula.PaperLeft, ula.Width-ula.PaperLeft
	large := image.NewPaletted(image.Rectangle{Max: paper.Size().Mul(coverScale)}, small.Palette)
	for y := range large.Rect.Dy() {
		for x := range large.Rect.Dx() {
			large.SetColorIndex(x, y, small.ColorIndexAt(paper.Min.X+x/coverScale, paper.Min.Y+y/coverScale))
		}
	}
	var file bytes.Buffer
	err := png.Encode(&file, large)
	return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes())), err
}

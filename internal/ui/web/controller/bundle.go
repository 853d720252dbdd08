package controller

import (
	"bytes"
	"compress/zlib"
	"encoding/json"

	"github.com/zxgac/zxgac/internal/analysis/gamemap"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/z80"
)

// Bundle is a game as a page holds it. All that can be worked out beforehand is here, to keep the module small.
// Only the module in the same page reads it, so it has no version.
type Bundle struct {
	// ID keeps the game's saves apart from those of other games.
	ID string
	// Anonymous says that the game has no title, so that its ID is only the name of a file, which others may share.
	Anonymous bool
	// CPU and RAM are a machine that holds the player and the game.
	CPU z80.State
	RAM []byte

	Characters []game.Mapping
	Map        gamemap.Map
	Ways       []gamemap.Way
	// NoKey answers no to QUIT's question. Any other key is yes.
	NoKey string
	// Tape is a .tap file of the game.
	Tape []byte
}

// Encode returns the bundle as compressed JSON.
func (b *Bundle) Encode() ([]byte, error) {
	var data bytes.Buffer
	compressor := zlib.NewWriter(&data)
	if err := json.NewEncoder(compressor).Encode(b); err != nil {
		return nil, err
	}
	err := compressor.Close()
	return data.Bytes(), err
}

// DecodeBundle is the inverse of Encode.
func DecodeBundle(data []byte) (*Bundle, error) {
	text, err := zlib.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	b := new(Bundle)
	return b, json.NewDecoder(text).Decode(b)
}

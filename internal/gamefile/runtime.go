package gamefile

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/files"
	"github.com/zxgac/zxgac/internal/player"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/z80"
)

// Builtin is the Options.Runtime that asks for the project's own player.
const Builtin = "builtin"

// engine is machine code that runs games.
type engine struct {
	// image is what lies from gac.ImageAddress up to gac.HeaderAddress.
	image []byte
	// readStrings returns the engine strings that are not the usual ones, by the keys of source.Game.Strings.
	readStrings func(mem *gac.Memory) map[string]string
	// writeString replaces one, which has at most source.MaxString characters.
	writeString func(mem *gac.Memory, key, text string) error
}

// defaultEngine returns the engine for a game that has none, and for Builtin.
func defaultEngine() *engine {
	mem := new(gac.Memory)
	player.Install(mem)
	return engineOf(mem)
}

// engineOf returns the engine that lies in memory.
func engineOf(mem *gac.Memory) *engine {
	image := mem[gac.ImageAddress:gac.HeaderAddress]
	if player.Is(mem) {
		return &engine{image, readPlayerStrings, writePlayerString}
	}
	return &engine{image, readOriginalStrings, writeOriginalString}
}

// imageStart returns the first address that a tape must load for the engine in memory.
func imageStart(mem *gac.Memory) int {
	if player.Is(mem) {
		return player.Address
	}
	return gac.ImageAddress
}

// engineStackTop returns the address from which the machine stack of the engine in memory grows down.
func engineStackTop(mem *gac.Memory) int {
	if player.Is(mem) {
		return player.StackTop(mem)
	}
	return stackTop
}

// chooseRuntime settles which engine runs the game. One from a file brings its font and its strings.
func (g *Game) chooseRuntime(ctx context.Context, options Options) error {
	if options.Runtime == Builtin {
		g.Snapshot, g.runtime = nil, defaultEngine()
		return nil
	}
	if options.Runtime == "" {
		return nil
	}
	file, contents, err := read(ctx, options.Runtime, options.ROM)
	if err != nil {
		return err
	}
	mem := contents.engine
	if mem == nil {
		return files.Named(file.Name, errors.New("--runtime needs a runnable GAC adventure or the editor, and this holds neither"))
	}
	if g.Memory != nil {
		return nil
	}
	g.runtime = engineOf(mem)
	if address, ok := gac.FindFont(mem); ok && g.Font == nil {
		g.Font = bytes.Clone(mem[address : address+gac.FontSize])
	}
	if inherited := g.runtime.readStrings(mem); inherited != nil {
		maps.Copy(inherited, g.Strings)
		g.Strings = inherited
	}
	return nil
}

// OwnEngine reports whether Image gives the engine that the game came with.
func (g *Game) OwnEngine() bool { return g.Memory != nil && g.runtime == nil }

// Image returns a fresh memory that holds an engine, the game's tables and its font, and system variables.
// A jump to gac.EntryAddress starts a new game.
func (g *Game) Image() (*gac.Memory, error) {
	if g.OwnEngine() {
		mem := *g.Memory
		return &mem, nil
	}
	if g.unsupported != nil && g.runtime == nil {
		return nil, g.unsupported
	}
	mem, err := g.imageOn(g.runtime)
	return mem, files.Named(g.Name, err)
}

func (g *Game) imageOn(e *engine) (*gac.Memory, error) {
	if e == nil {
		e = defaultEngine()
	}
	mem := new(gac.Memory)
	setSystemVariables(mem)
	copy(mem[gac.ImageAddress:gac.HeaderAddress], e.image)
	// The engine's last game is left behind: its state, and the text that it printed last.
	clear(mem[gac.StateAddress : gac.StateAddress+gac.StateSize])
	if isOriginal(mem) {
		clear(mem[textBuffer:textBufferEnd])
	}
	if player.Is(mem) {
		clear(mem[gac.ImageAddress:player.Address])
		if g.Font != nil {
			binary.LittleEndian.PutUint16(mem[gac.CharsAddress:], uint16(player.FontAddress(mem)-256))
		}
	}
	if _, err := gac.Patch(mem, g.DB, gac.PatchOptions{Font: g.Font}); err != nil {
		return nil, err
	}
	return mem, e.writeStrings(mem, g.Strings)
}

// writeStrings gives the engine in memory these strings, and the usual ones for any that are missing.
func (e *engine) writeStrings(mem *gac.Memory, texts map[string]string) error {
	had := e.readStrings(mem)
	for _, key := range source.StringKeys {
		old, custom := had[key]
		text, wanted := texts[key]
		if !wanted {
			text = originalStrings[key].usual
		}
		if (custom || wanted) && (old != text || !custom) {
			if err := e.writeString(mem, key, text); err != nil {
				return err
			}
		}
	}
	return nil
}

// NewSnapshot returns a machine that is about to start a new game, on any ROM.
func (g *Game) NewSnapshot() (*snapshot.Snapshot, error) {
	mem, err := g.Image()
	if err != nil {
		return nil, err
	}
	const systemIY, romI, white = 0x5C3A, 0x3F, 7
	s := &snapshot.Snapshot{
		CPU:    z80.State{PC: gac.EntryAddress, SP: stackTop, IY: systemIY, I: romI, IM: 1, IFF1: true, IFF2: true},
		Border: white,
	}
	copy(s.RAM[:], mem[ramAddress:])
	copy(s.RAM[:], g.Screen)
	return s, nil
}

var playerStrings = map[string]player.String{
	source.StringNothing:   player.Nothing,
	source.StringFileName:  player.AskName,
	source.StringTapeError: player.TapeError,
}

func readPlayerStrings(mem *gac.Memory) map[string]string {
	return unusualStrings(func(key string) string { return playerStrings[key].Read(mem) })
}

func writePlayerString(mem *gac.Memory, key, text string) error {
	return playerStrings[key].Write(mem, text)
}

// unusualStrings returns those of an engine's strings that have been changed, and that source text can hold.
func unusualStrings(read func(key string) string) map[string]string {
	var unusual map[string]string
	for key, s := range originalStrings {
		text := read(key)
		writable := len(text) <= source.MaxString && !strings.ContainsFunc(text, func(r rune) bool { return r > 0x7F })
		if writable && text != s.usual {
			if unusual == nil {
				unusual = map[string]string{}
			}
			unusual[key] = text
		}
	}
	return unusual
}

// Places in the original engine.
const (
	textBuffer, textBufferEnd = 0x5E18, 0x5F17
	// spareCode is part of the editor that a runnable adventure does not need.
	spareCode, spareSlot = 0x9477, 79
	endOfString          = 0xFF
	loadHL               = 0x21
)

// originalStrings says which LD HL,nn instructions of the original engine fetch each string.
var originalStrings = map[string]struct {
	usual    string
	operands []int
	slot     int
}{
	source.StringNothing:   {"nothing", []int{0x76AD}, 0},
	source.StringFileName:  {"\r\nEnter name\r\nof game position...", []int{0x7892, 0x78C2}, 1},
	source.StringTapeError: {"\r\nTAPE ERROR... Press a key.\r\n", []int{0x8572}, 2},
}

func isOriginal(mem *gac.Memory) bool {
	for _, s := range originalStrings {
		if mem[s.operands[0]-1] != loadHL {
			return false
		}
	}
	return true
}

func originalString(mem *gac.Memory, key string) (address int, text []byte) {
	address = int(binary.LittleEndian.Uint16(mem[originalStrings[key].operands[0]:]))
	text, _, _ = bytes.Cut(mem[address:], []byte{endOfString})
	return address, text
}

func readOriginalStrings(mem *gac.Memory) map[string]string {
	if !isOriginal(mem) {
		return nil
	}
	return unusualStrings(func(key string) string {
		_, text := originalString(mem, key)
		return string(text)
	})
}

// writeOriginalString puts a string where the old one lay if it fits, and otherwise in spare code.
func writeOriginalString(mem *gac.Memory, key, text string) error {
	if !isOriginal(mem) {
		return fmt.Errorf("string %s cannot be replaced in this engine, which is not a known one", key)
	}
	address, old := originalString(mem, key)
	if s := originalStrings[key]; len(text) > len(old) || address < gac.ImageAddress || address+len(text) >= gac.SignatureAddress {
		address = spareCode + s.slot*spareSlot
		for _, operand := range s.operands {
			binary.LittleEndian.PutUint16(mem[operand:], uint16(address))
		}
	}
	mem[address+copy(mem[address:], text)] = endOfString
	return nil
}

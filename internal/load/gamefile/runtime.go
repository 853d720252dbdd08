package gamefile

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"maps"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/base/sysvar"
	"github.com/zxgac/zxgac/internal/engine/original"
	"github.com/zxgac/zxgac/internal/engine/z80player"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/z80"
)

// Builtin is the Options.Runtime that asks for the project's own player.
const Builtin = "builtin"

// engine is machine code that runs games.
type engine struct {
	// image is what lies from gac.ImageAddress up to gac.HeaderAddress.
	image []byte
	// readString returns one of game.EngineStrings, and false if the engine cannot change it.
	readString func(mem *gac.Memory, key string) (string, bool)
	// writeString replaces one that it can.
	writeString func(mem *gac.Memory, key, text string) error
}

// defaultEngine returns the engine for a game that has none, and for Builtin.
func defaultEngine() *engine {
	mem := new(gac.Memory)
	z80player.Install(mem)
	return engineOf(mem)
}

// engineOf returns the engine that lies in memory.
func engineOf(mem *gac.Memory) *engine {
	image := mem[gac.ImageAddress:gac.HeaderAddress]
	if z80player.Is(mem) {
		return &engine{image, z80player.ReadString, z80player.WriteString}
	}
	return &engine{image, readOriginalString, writeOriginalString}
}

// imageStart returns the first address that a tape must load for the engine in memory.
func imageStart(mem *gac.Memory) int {
	if z80player.Is(mem) {
		return z80player.Start(mem)
	}
	return gac.ImageAddress
}

// engineStackTop returns the address from which the machine stack of the engine in memory grows down.
func engineStackTop(mem *gac.Memory) int {
	if z80player.Is(mem) {
		return z80player.StackTop(mem)
	}
	return stackTop
}

// chooseRuntime settles which engine runs the game. One from a file brings its font and its strings.
func (g *Game) chooseRuntime(ctx context.Context, runtime string) error {
	if runtime == Builtin {
		if g.Snapshot != nil {
			g.own = new(*g)
		}
		g.Snapshot = nil
		g.runtime = defaultEngine()
		return nil
	}
	if runtime == "" {
		return nil
	}
	file, err := media.Open(ctx, g.env, runtime)
	if err != nil {
		return err
	}
	contents, err := Search(ctx, g.env, file)
	if err != nil {
		return err
	}
	mem := contents.engine
	if mem == nil && file.Kind == media.OtherMachine {
		return file.WrongKind("a 48K snapshot")
	}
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
	if !z80player.Is(mem) {
		g.dropFontForRoom()
	}
	if inherited := g.runtime.readStrings(mem); inherited != nil {
		maps.Copy(inherited, g.Strings)
		g.Strings = inherited
	}
	return nil
}

// dropFontForRoom lets a game run on the original engine, whose font takes memory from the tables, if only that is in the way.
// A font that holds mapped characters is never left out.
func (g *Game) dropFontForRoom() {
	if g.Font == nil || len(g.Charmap.Mappings()) > 0 {
		return
	}
	if _, _, err := g.DB.Fit(gac.MaxSize - gac.FontSize); err != nil {
		g.Font = nil
		g.Warn("the original engine has no room for a font beside these tables, so the ROM's is used")
	}
}

// OnPlayer returns the game as it starts afresh on the project's player, whatever engine it came with.
func (g *Game) OnPlayer() *Game {
	moved := g.Restarted()
	moved.runtime = defaultEngine()
	return moved
}

// OwnEngine reports whether Image gives the engine that the game came with.
func (g *Game) OwnEngine() bool { return g.Memory != nil && g.runtime == nil }

// engineMemory returns a fresh memory that holds the engine that is to run the game.
func (g *Game) engineMemory() *gac.Memory {
	if g.OwnEngine() {
		return new(*g.Memory)
	}
	e := g.runtime
	if e == nil {
		e = defaultEngine()
	}
	mem := new(gac.Memory)
	copy(mem[gac.ImageAddress:], e.image)
	return mem
}

// OnOriginal reports whether Incentive's engine is to run the game.
func (g *Game) OnOriginal() bool { return !z80player.Is(g.engineMemory()) }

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
	if original.Is(mem) {
		clear(mem[trace.TextAddress:original.TextBufferEnd])
	}
	if z80player.Is(mem) {
		clear(mem[gac.ImageAddress:z80player.Start(mem)])
		if g.Font != nil {
			binary.LittleEndian.PutUint16(mem[gac.CharsAddress:], uint16(z80player.FontAddress(mem)-256))
		}
	}
	if _, err := gac.Patch(mem, g.DB, gac.PatchOptions{Font: g.Font}); err != nil {
		return nil, err
	}
	g.storeMap(mem)
	return mem, e.writeStrings(mem, g.Strings)
}

// NewSnapshot returns a machine that is about to start a new game, on any ROM.
func (g *Game) NewSnapshot() (*snapshot.Snapshot, error) {
	mem, err := g.Image()
	if err != nil {
		return nil, err
	}
	const romI, white = 0x3F, 7
	s := &snapshot.Snapshot{
		CPU:    z80.State{PC: gac.EntryAddress, SP: stackTop, IY: sysvar.IY, I: romI, IM: 1, IFF1: true, IFF2: true},
		Border: white,
	}
	copy(s.RAM[:], mem[memmap.RAM:])
	copy(s.RAM[:], g.Screen)
	return s, nil
}

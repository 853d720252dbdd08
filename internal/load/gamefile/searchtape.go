package gamefile

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/load/position"
	"github.com/zxgac/zxgac/tape"
)

// maxParts bounds the memory that one tape can take.
const maxParts = 200

// piece is a block of data on tape, and what is known of where it goes.
type piece struct {
	block, headerBlock int // headerBlock is -1 if it has no header
	header             tape.Header
	data               []byte
	sound              bool // its checksum holds
	address            int  // 0 if unknown
}

func (p piece) end() int { return p.address + len(p.data) }

func (p piece) holds(address int) bool {
	return p.address != 0 && address >= p.address && address < p.end()
}

func (p piece) isProgram() bool { return p.headerBlock >= 0 && p.header.Type == tape.Program }

func (p piece) label() string { return game.Charmap{}.Decode(p.header.Name) }

// tapeOrigin is the part of a tape that holds one game.
type tapeOrigin struct {
	pieces []piece     // a data file, or a program and all that it loads
	memory *gac.Memory // as they load it; nil for a data file
}

func piecesOf(t *tape.Tape) []piece {
	var pieces []piece
	next := piece{headerBlock: -1}
	for i, block := range t.Blocks {
		if header, ok := block.Header(); ok {
			next = piece{headerBlock: i, header: header}
		} else if data, sound := block.Payload(); len(data) > 0 {
			next.block, next.data, next.sound = i, data, sound
			if next.headerBlock >= 0 && next.header.Type == tape.Code && next.header.Param1 >= memmap.RAM {
				next.address = int(next.header.Param1)
			}
			pieces, next = append(pieces, next), piece{headerBlock: -1}
		}
	}
	return pieces
}

// searchTape takes each BASIC program together with the blocks that follow it.
func searchTape(ctx context.Context, t *tape.Tape, source load.ROMs, contents *Contents) error {
	contents.tape = t
	positions, damaged := position.OnTape(t)
	contents.Positions = positions
	for _, block := range damaged {
		contents.Notes = append(contents.Notes, fmt.Sprintf("block %d is a saved position that fails its checksum", block+1))
	}
	pieces, loaders := piecesOf(t), loaderRunner{tape: t, roms: source, contents: contents}
	for len(pieces) > 0 && ctx.Err() == nil {
		if len(contents.Parts) >= maxParts {
			contents.Notes = append(contents.Notes, fmt.Sprintf("only the first %d games were read", maxParts))
			break
		}
		n := slices.IndexFunc(pieces[1:], piece.isProgram) + 1
		if n == 0 {
			n = len(pieces)
		}
		// A second engine with no program of its own starts another game.
		if first := slices.IndexFunc(pieces[:n], hasEngine); first >= 0 {
			if second := slices.IndexFunc(pieces[first+1:n], hasEngine); second >= 0 {
				n = first + 1 + second
			}
		}
		searchGroup(ctx, pieces[:n:n], &loaders, contents)
		pieces = pieces[n:]
	}
	return ctx.Err()
}

func searchGroup(ctx context.Context, group []piece, loaders *loaderRunner, contents *Contents) {
	var own []piece // what the program loads
	var files []*Game
	// An engine that comes without tables takes the first that are loaded, before it or after.
	awaited := slices.ContainsFunc(group, func(p piece) bool { return hasEngine(p) && !hasTables(p) })
	for _, p := range group {
		switch {
		case position.Fits(p.address, p.data):
			// A saved position is no part of a game.
		case isDataFile(p) && !awaited:
			if len(files) < maxParts {
				files = append(files, dataFile(p))
			}
		default:
			own, awaited = append(own, p), awaited && !hasTables(p)
		}
	}
	g, complete := runnable(own, contents)
	switch {
	case len(own) > 0 && loaders.covers(own[0]):
		if g != nil && loaders.found.onTape == nil {
			loaders.found.adoptOrigin(g)
		}
		g = nil
	case !complete && len(own) > 0 && own[0].isProgram():
		g = loaders.improve(ctx, own[0], g)
	}
	if g != nil {
		files = append(files, g)
	}
	slices.SortStableFunc(files, func(a, b *Game) int { return a.Block - b.Block })
	contents.Parts = append(contents.Parts, files...)
}

// adoptOrigin tells a game that was found by running its loader where it lies on the tape, if it lies there unchanged.
func (g *Game) adoptOrigin(onTape *Game) {
	end := max(int(g.Header.End), gac.TablesAddress)
	if g.Header == onTape.Header && bytes.Equal(g.Memory[gac.TablesAddress:end], onTape.Memory[gac.TablesAddress:end]) {
		g.onTape, g.Block, g.Screen, g.Warnings = onTape.onTape, onTape.Block, onTape.Screen, onTape.Warnings
		copy(g.onTape.memory[gac.CharsAddress:], g.Memory[gac.CharsAddress:gac.CharsAddress+2])
	}
}

func isDataFile(p piece) bool {
	header := gac.ReadHeader(p.data)
	return (p.address == gac.HeaderAddress || header.Ordered() && int(header.End) == gac.HeaderAddress+len(p.data)) && isBare(p.data)
}

func dataFile(p piece) *Game {
	g := decoded(DataFile, p.data)
	g.Label, g.Block, g.onTape = p.label(), p.block, &tapeOrigin{pieces: []piece{p}}
	g.checkSums()
	return g
}

func (g *Game) checkSums() {
	for _, p := range g.onTape.pieces {
		if !p.sound && p.block == g.Block {
			g.Warnings = append(g.Warnings, game.Diagnostic{Message: fmt.Sprintf("block %d fails its checksum, so some of the game may be wrong", p.block+1)})
		}
	}
}

// engineAddress returns where a block must lie if it holds the engine's signature, or 0.
func engineAddress(p piece) int {
	at := bytes.Index(p.data, []byte(gac.Signature))
	if at < 0 || gac.SignatureAddress-at < memmap.RAM {
		return 0
	}
	return gac.SignatureAddress - at
}

func hasEngine(p piece) bool { return engineAddress(p) != 0 }

func hasTables(p piece) bool {
	if address := engineAddress(p); address != 0 {
		p.address = address
	}
	return p.holds(gac.TablesAddress)
}

// runnable lays a program's blocks out in memory without running it. complete says that nothing was left to guess.
func runnable(pieces []piece, contents *Contents) (g *Game, complete bool) {
	at := slices.IndexFunc(pieces, hasEngine)
	if at < 0 {
		return nil, false
	}
	pieces[at].address = engineAddress(pieces[at])
	mem := new(gac.Memory)
	setSystemVariables(mem)
	complete = true
	var screen []byte
	for i := range pieces {
		p := &pieces[i]
		if p.address == 0 && !p.isProgram() {
			p.address = guessAddress(pieces, i, mem)
		}
		if p.address != 0 {
			copy(mem[p.address:], p.data)
		}
		if p.address == memmap.RAM && len(p.data) >= game.ScreenSize {
			screen = p.data[:game.ScreenSize:game.ScreenSize]
		}
		complete = complete && (p.address != 0 || p.isProgram())
	}
	for _, p := range pieces {
		if !hasEngine(p) {
			pokeChars(mem, p)
		}
	}
	contents.noteEngine(mem)
	if g = inMemory(Runnable, mem); g == nil {
		// An editor with nothing in it has no need of a second look.
		db, _ := gac.DecodeMemory(mem)
		return nil, db != nil
	}
	if tables := slices.IndexFunc(pieces, func(p piece) bool { return p.holds(gac.HeaderAddress) }); tables >= 0 {
		at = tables
	}
	g.Label, g.Block, g.Screen, g.onTape = pieces[0].label(), pieces[at].block, screen, &tapeOrigin{pieces, mem}
	if last := int(g.Header.End) - 1; g.Header.Ordered() && !slices.ContainsFunc(pieces, func(p piece) bool { return p.holds(last) }) {
		g.Damage = append(g.Damage, gac.Fault{Table: gac.TableDictionary, Address: g.Header.Tables[gac.TableDictionary], Reason: "the tape stops short of its end"})
	}
	g.checkSums()
	return g, complete && g.Damage == nil && (editorsLoader(pieces[0]) && len(pieces) == 2 || ownLoader(pieces[0]))
}

// guessAddress places a block that has no header: by what the loader asks for, by its size, or as the rest of the tables.
func guessAddress(pieces []piece, i int, mem *gac.Memory) int {
	for _, request := range requests(pieces) {
		if request.length == len(pieces[i].data) && request.address >= memmap.RAM {
			return request.address
		}
	}
	if len(pieces[i].data) == game.ScreenSize {
		return memmap.RAM
	}
	if i > 0 && pieces[i-1].address != 0 && gac.HasSignature(mem) {
		if end := pieces[i-1].end(); end < gac.TablesAddress || end < int(headerOf(mem).End) {
			return end
		}
	}
	return 0
}

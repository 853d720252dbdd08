package gamefile

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/tape"
)

// rewrittenTape returns the tape that the game came from, with the game as it is now.
func (g *Game) rewrittenTape() (*tape.Tape, error) {
	if g.onTape == nil {
		return nil, errors.New("the game is hidden by its loader, so it cannot be changed on this tape: write a snapshot, or make a new tape with build --with PATCH")
	}
	blocks := slices.Clone(g.tape.Blocks)
	if g.Kind == DataFile {
		data, _, err := g.DB.Fit(gac.MaxSize)
		rewrite(blocks, g.onTape.pieces[0], data)
		return &tape.Tape{Blocks: blocks}, err
	}
	pieces := g.onTape.pieces
	last, limit := g.onTape.growth()
	mem, report, err := g.patchMemory(g.onTape.memory, limit)
	if err != nil {
		return nil, err
	}
	if !g.onTape.carries(mem, g.Screen) {
		if len(pieces) != 2 && !ownLoader(pieces[0]) || !pieces[0].isProgram() {
			return nil, errors.New("this tape's loader cannot be made to add or drop a font or a screen: write a snapshot, or make a new tape with build --with PATCH")
		}
		replacement := runnableBlocks(pieces[0].header.Name, mem, g.Screen)
		return &tape.Tape{Blocks: slices.Replace(blocks, pieces[0].headerBlock, pieces[len(pieces)-1].block+1, replacement...)}, nil
	}
	if g.Screen != nil {
		copy(mem[memmap.RAM:], g.Screen)
	}
	for i, p := range pieces {
		if p.address == 0 || p.end() > len(mem) || g.onTape.overlaid(i) {
			continue
		}
		end := p.end()
		if i == last {
			end = g.onTape.resize(blocks, i, int(report.Header.End))
		}
		if data := mem[p.address:end]; !slices.Equal(data, p.data) {
			rewrite(blocks, p, data)
		}
	}
	return &tape.Tape{Blocks: blocks}, nil
}

// overlaid reports whether a later block loads over one that is no part of the game, as over a loader's own code.
func (o *tapeOrigin) overlaid(i int) bool {
	p := o.pieces[i]
	return !hasEngine(p) && !hasTables(p) && slices.ContainsFunc(o.pieces[i+1:], func(later piece) bool {
		return later.address != 0 && later.address < p.end() && p.address < later.end()
	})
}

// carries reports whether the tape's blocks, as they are arranged, can bring this font and this screen.
func (o *tapeOrigin) carries(mem *gac.Memory, screen []byte) bool {
	font, _ := gac.FindFont(mem)
	oldFont, _ := gac.FindFont(o.memory)
	return font == oldFont && (screen == nil || slices.ContainsFunc(o.pieces, func(p piece) bool { return p.address == memmap.RAM }))
}

// growth finds the block in which the tables end, and the first address that it cannot be made to reach.
func (o *tapeOrigin) growth() (last, limit int) {
	end := int(headerOf(o.memory).End)
	for i, p := range o.pieces {
		if p.address != 0 && p.address < end && p.end() > o.pieces[last].end() {
			last = i
		}
	}
	p := o.pieces[last]
	if _, asked := o.request(last); p.headerBlock < 0 && !asked {
		return last, p.end() + 1
	}
	limit = 0x10000
	for _, other := range o.pieces {
		if other.address >= end {
			limit = min(limit, other.address)
		}
	}
	return last, limit
}

// request finds where the loader asks for a block.
func (o *tapeOrigin) request(i int) (request, bool) {
	for _, r := range requests(o.pieces) {
		if r.address == o.pieces[i].address && r.length >= len(o.pieces[i].data) {
			return r, true
		}
	}
	return request{}, false
}

// resize returns where a block must now end to hold the tables, and makes the loader ask for that much.
func (o *tapeOrigin) resize(blocks []tape.Block, i, tablesEnd int) int {
	p := o.pieces[i]
	r, asked := o.request(i)
	extra := p.end() - int(headerOf(o.memory).End)
	end := max(p.end(), tablesEnd)
	if extra <= 1 && tablesEnd > p.address && (asked || p.headerBlock >= 0) {
		end = tablesEnd + max(extra, 0)
	}
	// The editor's own loader asks for all of memory, and takes what comes.
	if length := end - p.address; asked && (r.length == len(p.data) || r.length < length) {
		loader := slices.Clone(o.pieces[r.piece].data)
		binary.LittleEndian.PutUint16(loader[r.lengthAt:], uint16(length))
		rewrite(blocks, o.pieces[r.piece], loader)
	}
	return end
}

// rewrite gives a block other data, keeping its flag and its timing, and its header the new length.
func rewrite(blocks []tape.Block, p piece, data []byte) {
	old := blocks[p.block]
	blocks[p.block] = old.WithData(tape.NewBlock(old.Data()[0], data).Data())
	if p.headerBlock >= 0 && len(data) != len(p.data) {
		p.header.Length = uint16(len(data))
		blocks[p.headerBlock] = blocks[p.headerBlock].WithData(p.header.Block().Data())
	}
}

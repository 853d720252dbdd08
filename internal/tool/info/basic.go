package info

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/base/sysvar"
	"github.com/zxgac/zxgac/internal/load/basic"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/tape"
)

// maxListedBytes is more BASIC than both sides of a C120 cassette hold.
const maxListedBytes = 2 << 20

// Program is the listing of a BASIC program.
type Program struct {
	// Block is the number of its header on a tape.
	Block int          `json:"block,omitempty"`
	Lines []basic.Line `json:"lines"`
	// Variables is the size of those that were saved with it on a tape.
	Variables int      `json:"variable_bytes,omitempty"`
	Problems  []string `json:"problems,omitempty"`
}

// AddBASIC lists the BASIC programs on a tape, or the one in a snapshot.
func (r *Report) AddBASIC(f *media.File) {
	switch f.Kind {
	case media.Tape:
		r.addTapePrograms(f.Tape.Blocks)
	case media.Snapshot:
		r.addProgramInMemory(f.Snapshot.RAM[:])
	}
	if len(r.BASIC) == 0 {
		r.Notes = append(r.Notes, "there is no BASIC program to list")
	}
}

func (r *Report) addTapePrograms(blocks []tape.Block) {
	listed := 0
	for i, block := range blocks {
		header, ok := block.Header()
		if !ok || header.Type != tape.Program {
			continue
		}
		listed += int(header.Length)
		if listed > maxListedBytes {
			r.Notes = append(r.Notes, fmt.Sprintf("the listing stops at block %d, at its limit of %d MB of BASIC", i+1, maxListedBytes>>20))
			return
		}
		program := programAfter(header, blocks[i+1:])
		program.Block = i + 1
		r.BASIC = append(r.BASIC, program)
	}
}

// programAfter lists the first block of data among those that follow a header.
func programAfter(header tape.Header, blocks []tape.Block) Program {
	p := Program{Lines: []basic.Line{}}
	i := slices.IndexFunc(blocks, func(b tape.Block) bool { return len(b.Data()) > 0 })
	if i < 0 || blocks[i].Data()[0] != tape.FlagData {
		p.Problems = []string{"no block of data follows the header"}
		return p
	}
	data := blocks[i].Data()[1:]
	if len(data) != int(header.Length)+1 {
		p.Problems = append(p.Problems,
			fmt.Sprintf("the header gives %s, and the block has %d", plaintext.Count(int(header.Length), "byte"), max(len(data)-1, 0)))
	} else if _, intact := blocks[i].Payload(); !intact {
		p.Problems = append(p.Problems, "the block's checksum is wrong")
	}
	data = data[:min(len(data), int(header.Length))]
	size := min(len(data), int(header.Param2))
	p.Variables = len(data) - size
	p.list(data[:size])
	return p
}

func (r *Report) addProgramInMemory(ram []byte) {
	offset := func(variable int) int { return int(binary.LittleEndian.Uint16(ram[variable-memmap.RAM:])) - memmap.RAM }
	// A game may have put anything in the system variables.
	start, end := offset(sysvar.Prog), offset(sysvar.Vars)
	if start > sysvar.PRAMT-memmap.RAM && start < end && end <= offset(sysvar.ELine) {
		p := Program{Lines: []basic.Line{}}
		p.list(ram[start:end])
		r.BASIC = append(r.BASIC, p)
	}
}

func (p *Program) list(data []byte) {
	lines, problem := basic.List(data)
	p.Lines = append(p.Lines, lines...)
	if problem != "" {
		p.Problems = append(p.Problems, problem)
	}
}

func (p printer) program(program Program, blocks []Block) {
	p.line("")
	if program.Block > 0 {
		p.line("Block %d, %s", program.Block, blocks[program.Block-1].Description)
	} else {
		p.line("BASIC program")
	}
	for _, line := range program.Lines {
		p.line("%4d %s", line.Number, line.Text)
		if line.Problem != "" {
			p.line("     (%s)", line.Problem)
		}
	}
	if program.Variables > 0 {
		p.line("     (and %s of variables)", plaintext.Count(program.Variables, "byte"))
	}
	for _, problem := range program.Problems {
		p.line("     (%s)", problem)
	}
}

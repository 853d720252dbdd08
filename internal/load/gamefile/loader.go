package gamefile

import (
	"bytes"
	"encoding/binary"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/base/sysvar"
	"github.com/zxgac/zxgac/tape"
)

// BASIC's tokens.
const (
	tokenPi        = "\xA7"
	tokenVal       = "\xB0"
	tokenPeek      = "\xBE"
	tokenUsr       = "\xC0"
	tokenNot       = "\xC3"
	tokenRem       = "\xEA"
	tokenPoke      = "\xF4"
	tokenRandomize = "\xF9"
)

const (
	romLoadBytes = 0x0556
	stackTop     = gac.ImageAddress - 1
	// callLine runs the code in the first line's REM, wherever PROG says that the program lies.
	callLine = tokenRandomize + tokenUsr + tokenVal + `"` + tokenPeek + "23635+256*" + tokenPeek + `23636+5"`
)

// codeBlock is a block for the loader to fetch.
type codeBlock struct {
	address int
	data    []byte
}

// loaderProgram returns a BASIC program that loads headerless blocks, sets CHARS and starts the game.
// It is machine code because the game leaves BASIC only 244 bytes.
func loaderProgram(loads []codeBlock, chars uint16) []byte {
	word := func(code []byte, n int) []byte { return binary.LittleEndian.AppendUint16(code, uint16(n)) }
	code := word([]byte{0x31}, stackTop) // ld sp,nn
	for _, l := range loads {
		retry := len(code)
		code = word(append(code, 0xDD, 0x21), l.address)                // ld ix,nn
		code = word(append(code, 0x11), len(l.data))                    // ld de,nn
		code = word(append(code, 0x37, 0x9F, 0x37, 0xCD), romLoadBytes) // scf; sbc a,a; scf; call nn
		code = append(code, 0x30, byte(retry-len(code)-2))              // jr nc: wait for the block to come again
	}
	code = word(append(code, 0x21), int(chars))       // ld hl,nn
	code = word(append(code, 0x22), gac.CharsAddress) // ld (nn),hl
	code = word(append(code, 0xC3), gac.EntryAddress) // jp nn
	return append(basicLine(1, tokenRem+string(code)), basicLine(2, callLine)...)
}

func basicLine(number uint16, text string) []byte {
	line := binary.LittleEndian.AppendUint16(binary.BigEndian.AppendUint16(nil, number), uint16(len(text)+1))
	return append(append(line, text...), '\r')
}

func ownLoader(p piece) bool { return p.isProgram() && bytes.HasSuffix(p.data, []byte(callLine+"\r")) }

// editorsLoader recognises the program that the editor saves with a game, which only loads it and starts it.
func editorsLoader(p piece) bool {
	const size = 54
	return p.isProgram() && len(p.data) == size && bytes.Contains(p.data, []byte(tokenRem+"\xF3\x31")) // di; ld sp,nn
}

// runnableBlocks returns a tape that loads an image with LOAD "". screen may be nil.
func runnableBlocks(name string, mem *gac.Memory, screen []byte) []tape.Block {
	start, end := imageStart(mem), int(headerOf(mem).End)+1
	var loads []codeBlock
	if screen != nil {
		loads = append(loads, codeBlock{memmap.RAM, screen})
	}
	loads = append(loads, codeBlock{start, mem[start:end]})
	if font, ok := gac.FindFont(mem); ok && (font < start || font+gac.FontSize > end) {
		loads = append(loads, codeBlock{font, mem[font : font+gac.FontSize]})
	}
	program := loaderProgram(loads, binary.LittleEndian.Uint16(mem[gac.CharsAddress:]))
	size := uint16(len(program))
	blocks := []tape.Block{
		tape.Header{Type: tape.Program, Name: name, Length: size, Param1: 2, Param2: size}.Block(),
		tape.NewBlock(tape.FlagData, program),
	}
	for _, l := range loads {
		blocks = append(blocks, tape.NewBlock(tape.FlagData, l.data))
	}
	return blocks
}

// setSystemVariables gives empty memory what a Spectrum has in it when BASIC, with no program, calls machine code.
func setSystemVariables(mem *gac.Memory) {
	const (
		channels, program                    = 0x5CB6, 0x5CCB
		printOut, keyInput, addChar, noInput = 0x09F4, 0x10A8, 0x0F81, 0x15C4
		blackOnWhite                         = 0x38
	)
	put := func(address int, words ...uint16) {
		for i, w := range words {
			binary.LittleEndian.PutUint16(mem[address+2*i:], w)
		}
	}
	for i, c := range []struct {
		output, input uint16
		name          byte
	}{{printOut, keyInput, 'K'}, {printOut, noInput, 'S'}, {addChar, noInput, 'R'}, {printOut, noInput, 'P'}} {
		put(channels+5*i, c.output, c.input)
		mem[channels+5*i+4] = c.name
	}
	copy(mem[program-1:], "\x80\x80\r\x80") // the ends of the channels, the variables and the edit line
	copy(mem[memmap.Attributes:], bytes.Repeat([]byte{blackOnWhite}, memmap.AttributesSize))

	mem[sysvar.KState] = sysvar.NoKey
	mem[sysvar.KState2] = sysvar.NoKey
	mem[sysvar.RepDel] = 35
	mem[sysvar.RepPer] = 5
	put(sysvar.Strms, 1, 6, 11, 1, 1, 6, 16)
	put(sysvar.Chars, romChars)
	mem[sysvar.Rasp] = 64
	mem[sysvar.ErrNr] = 0xFF
	mem[sysvar.Flags] = 0xCC

	put(sysvar.Chans, channels)
	put(sysvar.CurChl, channels+5)
	put(sysvar.DatAdd, program-1)
	put(sysvar.Prog, program)
	put(sysvar.Vars, program)
	put(sysvar.ELine, program+1)
	put(sysvar.KCur, program+1)
	put(sysvar.ChAdd, program+1)
	put(sysvar.WorkSp, program+3)
	put(sysvar.StkBot, program+3)
	put(sysvar.StkEnd, program+3)
	put(sysvar.Mem, sysvar.MemBot)
	put(sysvar.UDG, 0xFF58)
	put(sysvar.RAMTop, stackTop)
	put(sysvar.PRAMT, 0xFFFF)

	mem[sysvar.BordCr] = blackOnWhite
	mem[sysvar.AttrP] = blackOnWhite
	mem[sysvar.AttrT] = blackOnWhite
	mem[sysvar.DFSz] = 2
	mem[sysvar.ScrCt] = 1
	mem[sysvar.PPosn] = 33
	put(sysvar.PrCC, memmap.PrinterBuffer)
	put(sysvar.EchoE, 0x1721)
	put(sysvar.DFCC, memmap.Screen)
	put(sysvar.DFCCL, 0x50E0)
	put(sysvar.SPosn, 0x1821)
	put(sysvar.SPosnL, 0x1721)
}

// romChars is the value of CHARS for the ROM's font.
const romChars = 0x3C00

package live

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/engine/original"
)

// ErrNoEngine says that memory holds no GAC engine.
var ErrNoEngine = errors.New("no GAC adventure or editor is in memory")

const (
	opcodeCall  = 0xCD
	callSize    = 3
	keyEnter    = 0x0D
	codeNewline = 0x0A
	firstToken  = 0xA5 // BASIC's keywords, which are never shown
)

// points are the places at which an engine is hooked. The player publishes them in this order, so it is fixed for
// good. One marked CALL is a three-byte call, whose return address on the stack shows that it is in progress.
type points struct {
	Seeded    uint16 // a new game is set up, and nothing is printed yet
	Step      uint16 // HL is the address of the opcode or constant to run
	TableEnd  uint16 // a table of conditions is left
	Print     uint16 // A is the code to show
	Message   uint16 // C is the message to print
	Describe  uint16 // HL is the room to describe
	Picture   uint16 // CALL: draws the record at HL
	HoldPoll  uint16 // each lap of a HOLD; HL is the frames left
	KeyPoll   uint16 // each lap of the wait for the ROM's new-key flag
	Prompt    uint16 // CALL: reads a command line
	Quit      uint16 // CALL: returns QUIT's key in A
	Name      uint16 // CALL: reads a file name
	Over      uint16 // the game has ended
	Again     uint16 // CALL: waits for the key that starts the next game
	Tape      uint16 // the routine that saves or loads the file whose header is in the line buffer
	TapeError uint16 // where that routine goes when it fails
	Fail      uint16 // a run-time error, whose code is the byte at the return address
	StackTop  uint16 // the machine stack grows down from here
}

// layout says where things are in one kind of engine. The fields after points are zero in the player.
type layout struct {
	points
	tableStop   uint16 // a table is left early, by WAIT or EXIT
	codePointer uint16 // word: equals firstCode unless the code being printed is a parameter
	firstCode   uint16
	reportKey   uint16 // CALL: waits for the key after a run-time error, and then the stack is empty
	editorEntry uint16
	menu        uint16 // draws the editor's main menu; a runnable adventure has filler here
	menuKey     uint16 // CALL: waits for the choice
	printer     uint16 // word: equals wrapper while a game is played
	wrapper     uint16
}

var originalLayout = layout{
	points: points{
		Seeded:    original.Seeded,
		Step:      original.Step,
		TableEnd:  original.TableEnd,
		Print:     original.Print,
		Message:   original.Message,
		Describe:  original.Describe,
		Picture:   original.Picture,
		HoldPoll:  original.HoldPoll,
		KeyPoll:   original.KeyPoll,
		Prompt:    original.Prompt,
		Quit:      original.Quit,
		Name:      original.Name,
		Over:      original.Over,
		Again:     original.Again,
		Tape:      original.Tape,
		TapeError: original.TapeError,
		Fail:      original.Fail,
		StackTop:  original.StackTop,
	},
	tableStop:   original.TableStop,
	codePointer: original.CodePointer,
	firstCode:   original.FirstCode,
	reportKey:   original.ReportKey,
	editorEntry: original.EditorEntry,
	menu:        original.Menu,
	menuKey:     original.MenuKey,
	printer:     original.Printer,
	wrapper:     original.PrintWrapped,
}

// reasons gives the meaning of the byte that follows a call to Fail. The editor's BREAK has a code too, and no reason.
var reasons = map[byte]trace.Reason{
	0: trace.StackEmpty, 1: trace.StackFull, 4: trace.RoomNotFound, 5: trace.ObjectNotFound,
	6: trace.MessageNotFound, 8: trace.IllegalValue, 9: trace.ROMError,
}

// codeCrash is the player's report of something that the original would never come back from.
const codeCrash = 10

// The player's mark lies just below the signature: its name, a version, and the address of its points.
// Later versions only add points.
const (
	playerMark  = "ZXGAC"
	markAddress = gac.SignatureAddress - len(playerMark) - 3
)

func findLayout(mem *gac.Memory) (layout, error) {
	var l layout
	switch {
	case string(mem[markAddress:][:len(playerMark)]) == playerMark:
		table := binary.LittleEndian.Uint16(mem[gac.SignatureAddress-2:])
		if _, err := binary.Decode(mem[table:], binary.LittleEndian, &l.points); err != nil {
			return l, ErrNoEngine
		}
	case holdsOriginal(mem):
		l = originalLayout
		const setsStack, loadSP = gac.EntryAddress + 6, 0x31
		if mem[setsStack] == loadSP {
			l.StackTop = binary.LittleEndian.Uint16(mem[setsStack+1:])
		}
	default:
		return l, ErrNoEngine
	}
	for _, call := range []uint16{l.Prompt, l.Quit, l.Name, l.Again, l.Picture} {
		if mem[call] != opcodeCall {
			return l, fmt.Errorf("the GAC engine has been altered at 0x%04X, where its turns are followed", call)
		}
	}
	return l, nil
}

func (l *layout) isOriginal() bool { return l.editorEntry != 0 }

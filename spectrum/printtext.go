package spectrum

import (
	"github.com/zxgac/zxgac/internal/base/sysvar"
	"github.com/zxgac/zxgac/roms"
)

// Places in the ROM where printing can be read as text.
const (
	// printOut takes each code in A, but for the parameters of control codes.
	// The letters of a keyword and the spaces of a TAB come round to it again.
	printOut = 0x09f4
	// copyScreen is COPY, on Sinclair's ROM.
	copyScreen = 0x0eac
)

const (
	paperColumns = paperWidth / 8
	copiedRows   = 22
)

// OnPrint calls a function whenever a program prints through the ROM, whether or not a printer is plugged in.
func (m *Machine) OnPrint(call func()) (remove func()) { return m.hookPrinting(call, call) }

func (m *Machine) hookPrinting(onCode, onCopy func()) (remove func()) {
	const letterOffset = 4
	removeCode := m.Hook(printOut, func() {
		if m.cpu.Memory[m.Word(sysvar.CurChl)+letterOffset] == 'P' {
			onCode()
		}
	})
	removeCopy := m.Hook(copyScreen, func() {
		if m.romKind == roms.Sinclair {
			onCopy()
		}
	})
	return func() {
		removeCode()
		removeCopy()
	}
}

func (m *Machine) notePrintedCode() {
	const enter, firstBlock, firstUserGlyph, firstKeyword = 0x0d, 0x80, 0x90, 0xa5
	p := &m.printer.printout
	switch code := byte(m.Registers().AF >> 8); {
	case code == enter:
		p.addText("\n")
		m.printer.column = 0
	case code < ' ' || code >= firstKeyword:
	case code >= firstUserGlyph:
		m.notePrinted(Unreadable)
	case code >= firstBlock:
		m.notePrinted(blockGraphics[code-firstBlock])
	default:
		m.notePrinted(characterOf(code))
	}
}

// notePrinted adds a character, after spaces for any columns that an AT has skipped.
func (m *Machine) notePrinted(character rune) {
	p := &m.printer.printout
	column := paperColumns + 1 - int(m.cpu.Memory[sysvar.PPosn])
	if column < 0 || column >= paperColumns {
		column = 0
	}
	for range column - m.printer.column {
		p.addText(" ")
	}
	p.addText(string(character))
	m.printer.column = (column + 1) % paperColumns
}

func (m *Machine) noteCopiedScreen() {
	rows := m.Text()
	for _, row := range rows[:copiedRows] {
		m.printer.printout.addText(row + "\n")
	}
}

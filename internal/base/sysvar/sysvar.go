// Package sysvar gives the addresses of the Spectrum's system variables, by their names in Sinclair's manual.
package sysvar

// The variables that the project uses. Each is a byte unless it says otherwise.
const (
	KState  = 0x5C00 // two sets of four bytes, each of which starts with a key that is down, or NoKey
	KState2 = 0x5C04 // the second set, which the first key to go down takes
	LastK   = 0x5C08 // the last key pressed
	RepDel  = 0x5C09 // frames before a key repeats
	RepPer  = 0x5C0A // frames between repeats
	Strms   = 0x5C10 // a word for the channel of each stream, from stream -3
	Chars   = 0x5C36 // word: 256 less than the address of the font
	Rasp    = 0x5C38 // the length of the warning buzz
	ErrNr   = 0x5C3A // 1 less than the report code
	Flags   = 0x5C3B // see NewKey
	TVFlag  = 0x5C3C // bit 0 is set while printing goes to the lower screen
	ErrSP   = 0x5C3D // word: where on the stack the address of the error handler lies
	Mode    = 0x5C41 // the cursor: K, L, C, E or G
	BordCr  = 0x5C48 // the attribute of the border and the lower screen
	Vars    = 0x5C4B // word: BASIC's variables
	Chans   = 0x5C4F // word: the table of channels
	CurChl  = 0x5C51 // word: the channel in use
	Prog    = 0x5C53 // word: the BASIC program
	DatAdd  = 0x5C57 // word: the end of the last DATA item
	ELine   = 0x5C59 // word: the line being typed
	KCur    = 0x5C5B // word: the cursor in that line
	ChAdd   = 0x5C5D // word: the next character to interpret
	WorkSp  = 0x5C61 // word: the workspace
	StkBot  = 0x5C63 // word: the bottom of the calculator's stack
	StkEnd  = 0x5C65 // word: its end
	Mem     = 0x5C68 // word: the calculator's memory
	DFSz    = 0x5C6B // the rows of the lower screen
	FlagX   = 0x5C71 // flags of INPUT
	TAddr   = 0x5C74 // during a tape command: 0 to save, 1 to load
	UDG     = 0x5C7B // word: the user-defined graphics
	PPosn   = 0x5C7F // the printer's column
	PrCC    = 0x5C80 // word: the next byte of the printer buffer
	EchoE   = 0x5C82 // word: the column and row of the end of the input
	DFCC    = 0x5C84 // word: the print address in the upper screen
	DFCCL   = 0x5C86 // word: the same for the lower screen
	SPosn   = 0x5C88 // word: the print column and row in the upper screen
	SPosnL  = 0x5C8A // word: the same for the lower screen
	ScrCt   = 0x5C8C // 1 more than the scrolls left before "scroll?"
	AttrP   = 0x5C8D // the permanent colours
	AttrT   = 0x5C8F // the temporary colours
	MemBot  = 0x5C92 // 30 bytes: the calculator's usual memory
	RAMTop  = 0x5CB2 // word: the last byte that BASIC may use
	PRAMT   = 0x5CB4 // word: the last byte of RAM
)

// IY is what that register holds for the ROM, which reaches the variables through it.
const IY = ErrNr

// Values of the variables.
const (
	NewKey = 0x20 // the bit of Flags that the ROM's interrupt sets when a key has been pressed
	NoKey  = 0xFF // in KState
)

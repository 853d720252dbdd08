// Package original names the addresses in Incentive's engine, which its editor and every adventure made with it share.
// docs/original-engine.md describes that engine. The addresses of a game's data, which are the same in the project's
// own player, are in package gac.
package original

// Places where a running engine is followed. One marked CALL is a three-byte call.
const (
	Seeded    = 0x7B5F // a new game is set up, and nothing is printed yet
	Step      = 0x797B // the next opcode or constant is fetched
	TableEnd  = 0x82B5 // a table of conditions is left
	TableStop = 0x799E // a table is left early, by WAIT or EXIT
	Print     = 0x6E75 // prints one code
	Message   = 0x7540 // a message has been found
	Describe  = 0x75B9 // describes a room
	Picture   = 0x764E // CALL: draws a picture
	HoldPoll  = 0x8A32 // each lap of a HOLD
	KeyPoll   = 0x7162 // each lap of the wait for a key
	Prompt    = 0x7BDF // CALL: reads a command line
	Quit      = 0x790D // CALL: reads QUIT's key
	Name      = 0x8E9E // CALL: reads a file name
	Over      = 0x7C82 // the game has ended
	Again     = 0x7C8A // CALL: waits for the key that starts the next game
	Tape      = 0x857C // saves or loads a file
	TapeError = 0x8571 // where Tape goes when it fails
	Fail      = 0x7FC8 // reports a run-time error
	ReportKey = 0x801F // CALL: waits for the key after that report
)

// Other code.
const (
	Interpreter  = 0x72F0 // the opcodes, the parser and the turn loop start here
	HandlerTable = 0xA155 // a word for each opcode: the address of its code
	FirstCode    = 0x6356 // the value of CodePointer unless the code being printed is a parameter
	PrintWrapped = 0x778A // prints with word wrap: the value of Printer while a game is played

	// The handler of the LOAD opcode.
	LoadFirst = 0x78B3
	LoadLast  = 0x78EC
)

// The editor.
const (
	EditorEntry = 0x8526
	Menu        = 0x947A // draws the main menu; a runnable adventure has filler here
	MenuKey     = 0x94BB // CALL: waits for the choice
	LoadData    = 0x74CA // asks for a name, and loads a data file over the tables
	DeleteData  = 0x9437 // asks whether to delete the tables
	SpareCode   = 0x9477 // the start of code that a runnable adventure does not need
)

// Variables.
const (
	StackTop      = 0x5DBF // the machine stack grows down from here
	TextBufferEnd = 0x5F17 // the end of the part of the text buffer that is cleared in a game that is written out
	Window        = 0x634F // which half of the screen is printed on
	CodePointer   = 0x6354 // word: see FirstCode
	Printer       = 0x8872 // word: the routine that prints a character of text
	Stack         = 0xA4A3 // the evaluation stack, here in the player too
	StackPointer  = 0xA537 // word: its first free slot
)

// The operands of the LD HL,nn instructions that fetch the engine's own strings.
const (
	NothingOperand   = 0x76AD
	FileNameOperand1 = 0x7892
	FileNameOperand2 = 0x78C2
	TapeErrorOperand = TapeError + 1
)

// NoKeyOperand is the operand of the CP n with which QUIT looks for the key N.
const NoKeyOperand = 0x7916

// MenuText is the text of the editor's main menu, which a runnable adventure never shows. It has 365 bytes.
const MenuText = 0x9D28

// Return addresses, by which the stack shows what the engine asked of the ROM.
const (
	AfterTransfer  = 0x8568 // saving or loading
	AfterPicture   = Picture + 3
	InCommandLoop  = 0x6CBE // running a picture's commands
	AfterOpen      = 0x6AFB // opening a channel
	AfterBackspace = 0x6EE4
	AfterCharacter = 0x70E4
	InCursorString = 0x6709 // lies above AfterCharacter while the cursor is shown or hidden
)

// AfterScrolls holds the return address of each call to the ROM's scroll.
var AfterScrolls = [...]uint16{0x6F1D, 0x70DF}

// ATSequences holds the return addresses of the three RSTs of each place where the engine prints AT.
var ATSequences = [][3]uint16{
	{0x6F24, 0x6F26, 0x6F2A},
	{0x6FA2, 0x6FA6, 0x6FA8},
	{0x7060, 0x7062, 0x7064},
	{0x7068, 0x706D, 0x7071},
	{0x70D3, 0x70DA, 0x70DC},
}

package gac

// Op is an opcode of the condition bytecode.
type Op uint8

// The opcodes.
const (
	OpNop     Op = 0x00 // the byte 40, since 00 ends a table
	OpAnd     Op = 0x01
	OpOr      Op = 0x02
	OpNot     Op = 0x03
	OpXor     Op = 0x04
	OpHold    Op = 0x05
	OpGet     Op = 0x06
	OpDrop    Op = 0x07
	OpSwap    Op = 0x08
	OpTo      Op = 0x09
	OpObj     Op = 0x0A
	OpSet     Op = 0x0B
	OpReset   Op = 0x0C
	OpIsSet   Op = 0x0D
	OpIsReset Op = 0x0E
	OpCset    Op = 0x0F
	OpCtr     Op = 0x10
	OpDecr    Op = 0x11
	OpIncr    Op = 0x12
	OpIsEqu   Op = 0x13
	OpDesc    Op = 0x14
	OpLook    Op = 0x15
	OpMess    Op = 0x16
	OpPrin    Op = 0x17
	OpRand    Op = 0x18
	OpLess    Op = 0x19
	OpGreater Op = 0x1A
	OpEqual   Op = 0x1B
	OpSave    Op = 0x1C
	OpLoad    Op = 0x1D
	OpHere    Op = 0x1E
	OpAvai    Op = 0x1F
	OpCarr    Op = 0x20
	OpAdd     Op = 0x21
	OpSub     Op = 0x22
	OpTurn    Op = 0x23
	OpAt      Op = 0x24
	OpBrin    Op = 0x25
	OpFind    Op = 0x26
	OpIn      Op = 0x27 // the room comes first, whatever the manual says
	Op28      Op = 0x28 // compiled with an operand, which it leaves on the stack
	Op29      Op = 0x29 // likewise, with two
	OpOkay    Op = 0x2A
	OpWait    Op = 0x2B
	OpQuit    Op = 0x2C
	OpExit    Op = 0x2D
	OpRoom    Op = 0x2E
	OpNoun    Op = 0x2F
	OpVerb    Op = 0x30
	OpAdve    Op = 0x31
	OpGoto    Op = 0x32
	OpNo1     Op = 0x33
	OpNo2     Op = 0x34
	OpVbno    Op = 0x35
	OpList    Op = 0x36
	OpPict    Op = 0x37
	OpText    Op = 0x38
	OpConn    Op = 0x39
	OpWeig    Op = 0x3A
	OpWith    Op = 0x3B
	OpStre    Op = 0x3C
	OpLF      Op = 0x3D
	OpIf      Op = 0x3E
	OpEnd     Op = 0x3F

	// OpCount is the number of opcodes.
	OpCount = 64
	// OpPush stands for a constant in an Instruction.
	OpPush Op = 0x80
)

// Form says where source text puts an opcode among its operands.
type Form uint8

// The forms, whose values are the numbers of operands.
const (
	Bare Form = iota
	Prefix
	Infix
)

// Ref says what a value stands for.
type Ref uint8

// What a value can stand for.
const (
	RefNone Ref = iota // there is no value
	RefNumber
	RefTruth
	RefRoom // or Nowhere or Carried
	RefObject
	RefMessage
	RefMarker
	RefCounter
	RefVerb
	RefNoun
	RefAdverb
	RefPicture
	RefCount
)

var refNames = [RefCount]string{
	"nothing", "number", "truth", "room", "object", "message", "marker", "counter", "verb", "noun", "adverb", "picture",
}

func (r Ref) String() string { return refNames[r%RefCount] }

// OpInfo describes an opcode.
type OpInfo struct {
	Name     string
	Form     Form
	Operands []Ref // in source order, so the last is on top of the stack; not to be changed
	Result   Ref
}

var opInfos = [OpCount]OpInfo{
	OpNop:     {"NOP", Bare, nil, RefNone},
	OpAnd:     {"AND", Infix, []Ref{RefNumber, RefNumber}, RefNumber},
	OpOr:      {"OR", Infix, []Ref{RefNumber, RefNumber}, RefNumber},
	OpNot:     {"NOT", Prefix, []Ref{RefNumber}, RefTruth},
	OpXor:     {"XOR", Infix, []Ref{RefNumber, RefNumber}, RefNumber},
	OpHold:    {"HOLD", Prefix, []Ref{RefNumber}, RefNone},
	OpGet:     {"GET", Prefix, []Ref{RefObject}, RefNone},
	OpDrop:    {"DROP", Prefix, []Ref{RefObject}, RefNone},
	OpSwap:    {"SWAP", Infix, []Ref{RefObject, RefObject}, RefNone},
	OpTo:      {"TO", Infix, []Ref{RefObject, RefRoom}, RefNone},
	OpObj:     {"OBJ", Prefix, []Ref{RefObject}, RefNone},
	OpSet:     {"SET", Prefix, []Ref{RefMarker}, RefNone},
	OpReset:   {"RESE", Prefix, []Ref{RefMarker}, RefNone},
	OpIsSet:   {"SET?", Prefix, []Ref{RefMarker}, RefTruth},
	OpIsReset: {"RES?", Prefix, []Ref{RefMarker}, RefTruth},
	OpCset:    {"CSET", Infix, []Ref{RefNumber, RefCounter}, RefNone},
	OpCtr:     {"CTR", Prefix, []Ref{RefCounter}, RefNumber},
	OpDecr:    {"DECR", Prefix, []Ref{RefCounter}, RefNone},
	OpIncr:    {"INCR", Prefix, []Ref{RefCounter}, RefNone},
	OpIsEqu:   {"EQU?", Infix, []Ref{RefNumber, RefCounter}, RefTruth},
	OpDesc:    {"DESC", Prefix, []Ref{RefRoom}, RefNone},
	OpLook:    {"LOOK", Bare, nil, RefNone},
	OpMess:    {"MESS", Prefix, []Ref{RefMessage}, RefNone},
	OpPrin:    {"PRIN", Prefix, []Ref{RefNumber}, RefNone},
	OpRand:    {"RAND", Prefix, []Ref{RefNumber}, RefNumber},
	OpLess:    {"<", Infix, []Ref{RefNumber, RefNumber}, RefTruth},
	OpGreater: {">", Infix, []Ref{RefNumber, RefNumber}, RefTruth},
	OpEqual:   {"=", Infix, []Ref{RefNumber, RefNumber}, RefTruth},
	OpSave:    {"SAVE", Bare, nil, RefNone},
	OpLoad:    {"LOAD", Bare, nil, RefNone},
	OpHere:    {"HERE", Prefix, []Ref{RefObject}, RefTruth},
	OpAvai:    {"AVAI", Prefix, []Ref{RefObject}, RefTruth},
	OpCarr:    {"CARR", Prefix, []Ref{RefObject}, RefTruth},
	OpAdd:     {"+", Infix, []Ref{RefNumber, RefNumber}, RefNumber},
	OpSub:     {"-", Infix, []Ref{RefNumber, RefNumber}, RefNumber},
	OpTurn:    {"TURN", Bare, nil, RefNumber},
	OpAt:      {"AT", Prefix, []Ref{RefRoom}, RefTruth},
	OpBrin:    {"BRIN", Prefix, []Ref{RefObject}, RefNone},
	OpFind:    {"FIND", Prefix, []Ref{RefObject}, RefNone},
	OpIn:      {"IN", Infix, []Ref{RefRoom, RefObject}, RefTruth},
	Op28:      {"OP28", Prefix, []Ref{RefNumber}, RefNone},
	Op29:      {"OP29", Infix, []Ref{RefNumber, RefNumber}, RefNone},
	OpOkay:    {"OKAY", Bare, nil, RefNone},
	OpWait:    {"WAIT", Bare, nil, RefNone},
	OpQuit:    {"QUIT", Bare, nil, RefNone},
	OpExit:    {"EXIT", Bare, nil, RefNone},
	OpRoom:    {"ROOM", Bare, nil, RefRoom},
	OpNoun:    {"NOUN", Prefix, []Ref{RefNoun}, RefTruth},
	OpVerb:    {"VERB", Prefix, []Ref{RefVerb}, RefTruth},
	OpAdve:    {"ADVE", Prefix, []Ref{RefAdverb}, RefTruth},
	OpGoto:    {"GOTO", Prefix, []Ref{RefRoom}, RefNone},
	OpNo1:     {"NO1", Bare, nil, RefNoun},
	OpNo2:     {"NO2", Bare, nil, RefNoun},
	OpVbno:    {"VBNO", Bare, nil, RefVerb},
	OpList:    {"LIST", Prefix, []Ref{RefRoom}, RefNone},
	OpPict:    {"PICT", Bare, nil, RefNone},
	OpText:    {"TEXT", Bare, nil, RefNone},
	OpConn:    {"CONN", Prefix, []Ref{RefVerb}, RefRoom},
	OpWeig:    {"WEIG", Prefix, []Ref{RefObject}, RefNumber},
	OpWith:    {"WITH", Bare, nil, RefRoom},
	OpStre:    {"STRE", Prefix, []Ref{RefNumber}, RefNone},
	OpLF:      {"LF", Bare, nil, RefNone},
	OpIf:      {"IF", Prefix, []Ref{RefTruth}, RefNone},
	OpEnd:     {"END", Bare, nil, RefNone},
}

// Info describes the opcode.
func (op Op) Info() OpInfo {
	if op >= OpPush {
		return OpInfo{Name: "constant", Result: RefNumber}
	}
	return opInfos[op%OpCount]
}

func (op Op) String() string { return op.Info().Name }

// Pops returns how many values the opcode takes from the stack at run time.
func (op Op) Pops() int {
	if op == Op28 || op == Op29 {
		return 0
	}
	return len(op.Info().Operands)
}

// packName gives a name of up to four characters as one number, whatever its case.
func packName(name string) (packed uint32) {
	for _, c := range []byte(name) {
		if c >= 'a' && c <= 'z' {
			c -= 'a' - 'A'
		}
		packed = packed<<8 | uint32(c)
	}
	return packed
}

var opsByName = func() map[uint32]Op {
	ops := make(map[uint32]Op, OpCount)
	for op, info := range opInfos {
		ops[packName(info.Name)] = Op(op)
	}
	return ops
}()

// LookupOp finds an opcode by its name, in either case.
func LookupOp(name string) (Op, bool) {
	const longest = 4
	if name == "" || len(name) > longest || name[0] == 0 || name[0] >= '0' && name[0] <= '9' {
		return 0, false
	}
	op, ok := opsByName[packName(name)]
	return op, ok
}

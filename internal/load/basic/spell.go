package basic

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"

	"github.com/zxgac/zxgac/internal/base/plaintext"
)

// Codes of the Spectrum's character set.
const (
	codeNumber     = 0x0E
	codeInk        = 0x10
	codeAt         = 0x16
	codeTab        = 0x17
	firstBlock     = 0x80
	firstUserGlyph = 0x90
	firstKeyword   = 0xA5
	codeFn         = 0xA8
	codeBin        = 0xC4
	codeOr         = 0xC5
	codeDefFn      = 0xCE
	codeRem        = 0xEA
)

var (
	keywords = strings.Split("RND,INKEY$,PI,FN,POINT,SCREEN$,ATTR,AT,TAB,VAL$,CODE,VAL,LEN,SIN,COS,TAN,ASN,ACS,ATN,LN,EXP,"+
		"INT,SQR,SGN,ABS,PEEK,IN,USR,STR$,CHR$,NOT,BIN,OR,AND,<=,>=,<>,LINE,THEN,TO,STEP,DEF FN,CAT,FORMAT,MOVE,ERASE,"+
		"OPEN #,CLOSE #,MERGE,VERIFY,BEEP,CIRCLE,INK,PAPER,FLASH,BRIGHT,INVERSE,OVER,OUT,LPRINT,LLIST,STOP,READ,DATA,"+
		"RESTORE,NEW,BORDER,CONTINUE,DIM,REM,FOR,GO TO,GO SUB,INPUT,LOAD,LIST,LET,PAUSE,NEXT,POKE,PRINT,PLOT,RUN,SAVE,"+
		"RANDOMIZE,IF,CLS,DRAW,CLEAR,RETURN,COPY", ",")
	colourControls = []string{"INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER"}
	blockGraphics  = []rune(" ▝▘▀▗▐▚▜▖▞▌▛▄▟▙█")
	// spellings has the characters that are not written as in ASCII. The blank block is not a space.
	spellings = map[byte]string{'\\': `\\`, plaintext.PoundCode: "£", plaintext.CopyrightCode: "©", firstBlock: `\{128}`}
)

// speller turns the codes of one line into text.
type speller struct {
	text []byte
	// spaceDue is set after a keyword that a space follows.
	spaceDue bool
	// digits are the characters since the last keyword or number, less spaces, and binary is set if BIN came before them.
	digits []byte
	binary bool

	inString, inRemark bool
	// inParameters is set between DEF FN and its =, where room is kept for the arguments.
	inParameters bool
}

func spell(body []byte) string {
	var s speller
	for len(body) > 0 {
		body = body[s.next(body):]
	}
	return string(s.text)
}

// next spells the first code, and returns how many bytes that took with its operands.
func (s *speller) next(codes []byte) int {
	switch code := codes[0]; {
	case code == codeNumber && len(codes) > numberSize && !s.inString && !s.inRemark:
		s.number([numberSize]byte(codes[1:]))
		return 1 + numberSize
	case code >= codeInk && code < codeAt && len(codes) > 1:
		s.write(fmt.Sprintf(`\{%s %d}`, colourControls[code-codeInk], codes[1]))
		return 2
	case code == codeAt && len(codes) > 2:
		s.write(fmt.Sprintf(`\{AT %d,%d}`, codes[1], codes[2]))
		return 3
	case code == codeTab && len(codes) > 2:
		s.write(fmt.Sprintf(`\{TAB %d}`, int(codes[2])<<8|int(codes[1])))
		return 3
	case code < ' ':
		s.write(fmt.Sprintf(`\{%d}`, code))
	case code >= firstKeyword:
		s.keyword(code)
	default:
		s.character(code)
	}
	return 1
}

func (s *speller) write(text string) {
	if s.spaceDue {
		s.text = append(s.text, ' ')
		s.spaceDue = false
	}
	s.text = append(s.text, text...)
}

func (s *speller) character(code byte) {
	switch {
	case spellings[code] != "":
		s.write(spellings[code])
	case code >= firstUserGlyph:
		s.write(`\` + string(rune('a'+code-firstUserGlyph)))
	case code >= firstBlock:
		s.write(string(blockGraphics[code-firstBlock]))
	default:
		s.write(string(rune(code)))
	}
	if code != ' ' {
		s.digits = append(s.digits, code)
	}
	s.inString = s.inString != (code == '"')
	s.inParameters = s.inParameters && code != '='
}

// keyword spaces a keyword as LIST does: functions have a space after them, and commands and operators before them too.
func (s *speller) keyword(code byte) {
	word := keywords[code-firstKeyword]
	isWord := unicode.IsLetter(rune(word[0]))
	if isWord && code >= codeOr && len(s.text) > 0 && !bytes.HasSuffix(s.text, []byte(" ")) {
		s.spaceDue = true
	}
	s.write(word)
	s.spaceDue = isWord && code >= codeFn && !strings.HasSuffix(word, "#")
	s.digits = s.digits[:0]
	s.binary = code == codeBin
	if !s.inString {
		s.inRemark = s.inRemark || code == codeRem
		s.inParameters = code == codeDefFn
	}
}

// number shows the value that the program will use, if the digits before it say otherwise.
func (s *speller) number(hidden [numberSize]byte) {
	if value := valueOf(hidden); !s.inParameters && !says(s.digits, s.binary, value) {
		s.write(fmt.Sprintf(`\{=%.10g}`, value))
	}
	s.digits = s.digits[:0]
	s.binary = false
}

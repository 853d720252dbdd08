package spectrum

import (
	"strings"

	"github.com/zxgac/zxgac/ula"
)

// entry is how a legend on a key is reached.
type entry uint8

const (
	// inKeywordMode is the key alone, at the K cursor.
	inKeywordMode entry = iota
	withSymbolShift
	// extended is both shifts, then the key.
	extended
	// extendedShifted is both shifts, then Symbol Shift and the key.
	extendedShifted
)

// legend is a keyword or symbol printed on the keyboard.
type legend struct {
	text  string
	key   rune
	entry entry
}

// legends lists them in the order of their keys: a to z, then 0 to 9.
var legends = readLegends(map[entry]string{
	inKeywordMode: "NEW,BORDER,CONTINUE,DIM,REM,FOR,GO TO,GO SUB,INPUT,LOAD,LIST,LET,PAUSE,NEXT,POKE,PRINT," +
		"PLOT,RUN,SAVE,RANDOMIZE,IF,CLS,DRAW,CLEAR,RETURN,COPY",
	withSymbolShift: "STOP,,,STEP,>=,TO,THEN,,AT,,,,,,,,<=,,NOT,,OR,,<>,,AND",
	extended: "READ,BIN,LPRINT,DATA,TAN,SGN,ABS,SQR,CODE,VAL,LEN,USR,PI,INKEY$,PEEK,TAB," +
		"SIN,INT,RESTORE,RND,CHR$,LLIST,COS,EXP,STR$,LN",
	extendedShifted: `~,BRIGHT,PAPER,\,ATN,{,},CIRCLE,IN,VAL$,SCREEN$,ATTR,INVERSE,OVER,OUT,©,` +
		"ASN,VERIFY,|,MERGE,],FLASH,ACS,INK,[,BEEP,FORMAT,DEF FN,FN,LINE,OPEN #,CLOSE #,MOVE,ERASE,POINT,CAT",
})

func readLegends(lists map[entry]string) []legend {
	const keys = "abcdefghijklmnopqrstuvwxyz0123456789"
	var all []legend
	for how := range entry(len(lists)) {
		for i, text := range strings.Split(lists[how], ",") {
			if text != "" {
				all = append(all, legend{text, rune(keys[i]), how})
			}
		}
	}
	return all
}

func (l legend) chords() []ula.Keys {
	key := ula.KeysFor(l.key)
	if l.entry == withSymbolShift || l.entry == extendedShifted {
		key |= ula.SymbolShift
	}
	if l.entry == extended || l.entry == extendedShifted {
		return []ula.Keys{ula.CapsShift | ula.SymbolShift, key}
	}
	return []ula.Keys{key}
}

// chordsFor returns the presses that type a character, or nil if it is not on the keyboard.
func chordsFor(character rune) []ula.Keys {
	if keys := ula.KeysFor(character); keys != 0 {
		return []ula.Keys{keys}
	}
	for _, l := range legends {
		if l.text == string(character) {
			return l.chords()
		}
	}
	return nil
}

// keywordAt finds the longest keyword that text starts with, in either case and with or without its
// inner space, and returns how many characters it takes.
func keywordAt(text []rune, keywordMode bool) (found legend, length int) {
	for _, l := range legends {
		if len([]rune(l.text)) < 2 || l.entry == inKeywordMode && !keywordMode {
			continue
		}
		if n := l.match(text); n > length {
			found, length = l, n
		}
	}
	return found, length
}

func (l legend) match(text []rune) (length int) {
	var last rune
	for _, last = range l.text {
		switch {
		case length < len(text) && (text[length] == last || isLetter(last) && text[length] == last|0x20):
			length++
		case last != ' ':
			return 0
		}
	}
	// TOTAL is a name, not TO and TAL.
	if isLetter(last) && length < len(text) && isLetter(text[length]) {
		return 0
	}
	return length
}

func isLetter(character rune) bool { return character|0x20 >= 'a' && character|0x20 <= 'z' }

// basicLine is the ROM editor's line up to its cursor, in which keywords are single codes.
type basicLine []byte

// literal reports whether the cursor is in a string or a remark.
func (l basicLine) literal() bool {
	const rem = 0xea
	inQuotes := false
	for _, code := range l {
		if code == rem && !inQuotes {
			return true
		}
		inQuotes = inQuotes != (code == '"')
	}
	return inQuotes
}

// next returns the chords for the start of text, and how many characters they stand for.
// BASIC puts its own spaces round a keyword, so typed ones are left out.
func (l basicLine) next(text []rune, keywordMode bool) (chords []ula.Keys, length int) {
	start := skipSpaces(text, 0)
	inName := len(l) > 0 && isLetter(rune(l[len(l)-1])) && isLetter(text[0])
	if !l.literal() && !inName && start < len(text) {
		if keyword, n := keywordAt(text[start:], keywordMode); n > 0 {
			return keyword.chords(), skipSpaces(text, start+n)
		}
	}
	return chordsFor(text[0]), 1
}

func skipSpaces(text []rune, from int) int {
	for from < len(text) && text[from] == ' ' {
		from++
	}
	return from
}

package gac

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// RecordError says that one record cannot be stored.
type RecordError struct {
	Table  Table
	Number int // of the record, or 0 if the fault is the table's
	Err    error
}

func (e *RecordError) Error() string {
	return fmt.Sprintf("%s: %v", recordName(e.Table, e.Number), e.Err)
}

func (e *RecordError) Unwrap() error { return e.Err }

// SizeError says that a database is larger than the memory for it.
type SizeError struct {
	Size, Limit int
	Tables      [TableCount]int // the size of each
}

func (e *SizeError) Error() string {
	return fmt.Sprintf("the game does not fit: it needs %d bytes, which is %d more than there is room for", e.Size, e.Size-e.Limit)
}

// Encode returns the bytes that lie at HeaderAddress, without the dictionary's closing zero.
// It fails with a [*SizeError], or with a joined [*RecordError] for each record that cannot be stored.
func (db *Database) Encode() ([]byte, error) {
	return db.encode(MaxSize)
}

// Fit is Encode into at most limit bytes. If they are not enough, it tries again with a repacked copy.
func (db *Database) Fit(limit int) (data []byte, repacked bool, err error) {
	limit = min(limit, MaxSize)
	if data, err = db.encode(limit); err == nil {
		return data, false, nil
	}
	packed := db.Clone()
	packed.Repack()
	data, err = packed.encode(limit)
	return data, true, err
}

type encoder struct {
	db     *Database
	out    []byte
	texts  *TextEncoder
	table  Table
	errors []error
	full   bool // the dictionary has overflowed, which is said only once
}

func (db *Database) encode(limit int) ([]byte, error) {
	e := encoder{db: db, out: make([]byte, HeaderSize, MaxSize), texts: NewTextEncoder(db.Dictionary)}
	var sizes [TableCount]int
	for e.table = range TableCount {
		start := len(e.out)
		e.records()
		e.tail()
		sizes[e.table] = len(e.out) - start
		// The pointer to each table's end is the pointer to the next.
		binary.LittleEndian.PutUint16(e.out[2*e.table:], uint16(HeaderAddress+len(e.out)))
	}
	copy(e.out[RestartAddress-HeaderAddress:], db.Scratch[:])
	binary.LittleEndian.PutUint16(e.out[StartAddress-HeaderAddress:], db.Start)
	if e.errors != nil {
		return nil, errors.Join(e.errors...)
	}
	if len(e.out) > limit {
		return nil, &SizeError{len(e.out), limit, sizes}
	}
	return e.out, nil
}

func (e *encoder) fail(number int, err error) {
	if errors.Is(err, errDictionaryFull) {
		if e.full {
			return
		}
		e.full = true
	}
	e.errors = append(e.errors, &RecordError{e.table, number, err})
}

func (e *encoder) records() {
	switch db := e.db; e.table {
	case TableVerbs, TableNouns, TableAdverbs:
		each(db.Vocabulary(e.table), e.word)
	case TableObjects:
		each(db.Objects, e.object)
	case TableRooms:
		each(db.Rooms, e.room)
	case TableHigh, TableLow:
		e.code(0, db.Code(e.table, 0))
	case TableLocal:
		each(db.Local, e.local)
	case TableMessages:
		each(db.Messages, e.message)
	case TablePictures:
		each(db.Pictures, e.picture)
	default:
		each(e.texts.Dictionary(), e.token)
	}
}

func each[T any](records []T, write func(T)) {
	for _, record := range records {
		write(record)
	}
}

func (e *encoder) tail() {
	tail, zeros := e.db.Tails[e.table], 1
	if tail == nil && e.table == TableDictionary {
		return
	}
	if e.table == TableRooms || e.table == TableLocal || e.table == TablePictures {
		zeros = 2
	}
	if tail == nil {
		tail = []byte(usualTail)
	} else if len(tail) < zeros || string(tail[:zeros]) != usualTail[:zeros] {
		e.fail(0, fmt.Errorf("its tail must begin with %d zero bytes", zeros))
	}
	e.out = append(e.out, tail...)
}

// number starts a record.
func (e *encoder) number(n, width int) {
	if n == 0 {
		e.fail(0, errors.New("a record has the number 0, which would end the table"))
	}
	if e.out = append(e.out, byte(n)); width == 2 {
		e.out = append(e.out, byte(n>>8))
	}
}

func (e *encoder) put16(n uint16) { e.out = binary.LittleEndian.AppendUint16(e.out, n) }

// spells reports whether stored bytes still give a text.
func (e *encoder) spells(stored []byte, text string) bool {
	if stored == nil {
		return false
	}
	got, _, err := e.db.Dictionary.DecodeText(stored)
	return err == nil && got == text
}

func (e *encoder) text(number int, text string, stored []byte) {
	if len(text) > MaxText {
		e.fail(number, fmt.Errorf(textTooLong, len(text), MaxText))
	} else if e.spells(stored, text) {
		e.out = append(e.out, stored...)
	} else if out, err := e.texts.Append(e.out, text); err != nil {
		e.fail(number, err)
	} else {
		e.out = out
	}
}

// shortLength fills in the length byte at an offset, now that the record is whole.
func (e *encoder) shortLength(number, offset int) {
	length := len(e.out) - offset - 1
	if length > 255 {
		e.fail(number, fmt.Errorf("its text is %d words too long: a record holds 255 bytes, and each word or extra punctuation mark takes two", (length-254)/2))
	}
	e.out[offset] = byte(length)
}

func (e *encoder) word(w Word) {
	e.number(int(w.Number), 1)
	if stored, err := e.db.Dictionary.spelling(w.Stored); err == nil && stored == w.Text {
		e.out = append(e.out, w.Stored...)
		return
	}
	coded, err := e.texts.token(w.Text, modeAsStored)
	if err != nil {
		e.fail(int(w.Number), err)
	}
	e.put16(coded)
}

func (e *encoder) object(o Object) {
	e.number(int(o.Number), 1)
	offset := len(e.out)
	e.out = append(e.out, 0, o.Weight)
	e.put16(o.Room)
	e.text(int(o.Number), o.Text, o.Stored)
	e.shortLength(int(o.Number), offset)
}

func (e *encoder) message(m Message) {
	e.number(int(m.Number), 1)
	offset := len(e.out)
	e.out = append(e.out, 0)
	e.text(int(m.Number), m.Text, m.Stored)
	e.shortLength(int(m.Number), offset)
}

func (e *encoder) room(r Room) {
	e.number(int(r.Number), 2)
	offset := len(e.out)
	e.put16(0)
	e.put16(r.Picture)
	for _, exit := range r.Exits {
		if exit.Verb == 0 {
			e.fail(int(r.Number), errors.New("an exit has verb 0, which would end the exits"))
		}
		e.out = append(e.out, exit.Verb)
		e.put16(exit.Room)
	}
	e.out = append(e.out, 0)
	e.text(int(r.Number), r.Text, r.Stored)
	binary.LittleEndian.PutUint16(e.out[offset:], uint16(len(e.out)-offset-2))
}

func (e *encoder) code(number int, code Code) {
	if n, _ := codeLength(code); n < len(code) {
		e.fail(number, fmt.Errorf("byte %d of its code is a zero or half a constant", n))
	}
	e.out = append(e.out, code...)
}

func (e *encoder) local(l Local) {
	e.number(int(l.Room), 2)
	e.code(int(l.Room), l.Code)
	e.out = append(e.out, 0)
}

func (e *encoder) picture(p Picture) {
	start := len(e.out)
	e.number(int(p.Number), 2)
	if len(p.Commands) > MaxCommands {
		e.fail(int(p.Number), fmt.Errorf("it has %d commands and may have %d: move some to another picture and CALL that", len(p.Commands), MaxCommands))
	}
	e.out = append(e.out, 0, 0, byte(len(p.Commands)))
	for _, c := range p.Commands {
		if !c.Op.Valid() {
			e.fail(int(p.Number), fmt.Errorf("0x%02X is not a drawing command", uint8(c.Op)))
		}
		e.out = append(append(e.out, byte(c.Op)), c.Args[:c.Op.Size()]...)
	}
	e.out = append(e.out, p.Slack...)
	binary.LittleEndian.PutUint16(e.out[start+2:], uint16(len(e.out)-start))
}

func (e *encoder) token(token string) {
	if token == "" || len(token) > MaxTokenLength {
		e.fail(0, fmt.Errorf("a word must have 1 to %d characters, not %d", MaxTokenLength, len(token)))
	}
	e.out = append(append(e.out, byte(len(token))), token...)
}

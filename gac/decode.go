package gac

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"github.com/zxgac/zxgac/internal/base/memmap"
)

// ErrNotDatabase says that the bytes do not begin with a database's header.
var ErrNotDatabase = errors.New("not a GAC database")

// Fault describes one broken record.
type Fault struct {
	Table   Table
	Number  int    // of the record, or 0 if the fault is the table's
	Address uint16 // where the record starts
	Reason  string
}

func (f Fault) Error() string {
	return fmt.Sprintf("%s at 0x%04X: %s", recordName(f.Table, f.Number), f.Address, f.Reason)
}

func recordName(t Table, number int) string {
	switch {
	case t == TableDictionary:
		return "the dictionary"
	case number == 0:
		return fmt.Sprintf("the %s table", strings.TrimSuffix(t.String(), "s"))
	case t == TableLocal:
		return fmt.Sprintf("the conditions of room %d", number)
	}
	return fmt.Sprintf("%s %d", strings.TrimSuffix(t.String(), "s"), number)
}

// Damage is the error that comes with a database which could be read only in part.
type Damage []Fault

func (d Damage) Error() string {
	if len(d) == 1 {
		return d[0].Error()
	}
	return fmt.Sprintf("%v (and %d more faults)", d[0], len(d)-1)
}

// Decode reads a database from the bytes that lie at HeaderAddress: a bare file, or the body of a data file.
// If records are broken, it returns all that is readable together with a [Damage].
func Decode(data []byte) (*Database, error) {
	if len(data) < HeaderSize {
		return nil, ErrNotDatabase
	}
	data = data[:min(len(data), 0x10000-HeaderAddress)]
	return decode(bytes.Clone(data), HeaderAddress)
}

// DecodeMemory is Decode for a whole memory, in which the pointers may lead anywhere.
func DecodeMemory(mem *Memory) (*Database, error) {
	return decode(bytes.Clone(mem[memmap.RAM:]), memmap.RAM)
}

// decoder walks a private copy of the bytes, to which the database's slices then point.
type decoder struct {
	db     Database
	data   []byte
	base   int // the address of data[0]
	header Header
	damage Damage
	table  Table
	rest   []byte // of the current table
	at     int    // the address of rest[0]
}

func decode(data []byte, base int) (*Database, error) {
	d := decoder{data: data, base: base, header: ReadHeader(data[HeaderAddress-base:])}
	if !d.plausible() {
		return nil, ErrNotDatabase
	}
	db := &d.db
	db.Start = binary.LittleEndian.Uint16(data[StartAddress-base:])
	copy(db.Scratch[:], data[RestartAddress-base:])
	d.dictionary()
	db.Verbs, db.Nouns, db.Adverbs = d.words(TableVerbs), d.words(TableNouns), d.words(TableAdverbs)
	d.records(TableObjects, 1, d.object)
	d.records(TableRooms, 2, d.room)
	db.High = d.conditions(TableHigh)
	d.records(TableLocal, 2, d.local)
	db.Low = d.conditions(TableLow)
	d.records(TableMessages, 1, d.message)
	d.records(TablePictures, 2, d.picture)
	if d.damage != nil {
		return db, d.damage
	}
	return db, nil
}

// plausible allows for a few pointers that are damaged or lead to tables that have been moved.
func (d *decoder) plausible() bool {
	ascending := 0
	for t := range TableDictionary {
		if from, to := d.header.Tables[t], d.header.Tables[t+1]; from >= TablesAddress && to > from {
			ascending++
		}
	}
	return ascending >= 6
}

func (d *decoder) fault(number int, format string, args ...any) {
	d.damage = append(d.damage, Fault{d.table, number, uint16(d.at), fmt.Sprintf(format, args...)})
}

// open moves to the start of a table. The engine stops at a table's closing zero and not at the next pointer,
// but a table that reaches the next one is broken, and reading on would only give rubbish.
func (d *decoder) open(t Table) bool {
	d.table, d.at = t, int(d.header.Tables[t])
	start, end := d.at-d.base, min(d.header.limit(t)-d.base, len(d.data))
	if start < 0 || start > end {
		d.fault(0, "its pointer leads outside the data")
		return false
	}
	d.rest = d.data[start:end:end]
	return true
}

func (d *decoder) skip(n int) {
	d.rest, d.at = d.rest[n:], d.at+n
}

// close notes an unusual ending to a table.
func (d *decoder) close() {
	if d.header.Ordered() && string(d.rest) != usualTail {
		d.db.Tails[d.table] = d.rest
	}
}

const usualTail = "\x00\x00"

func (d *decoder) dictionary() {
	if !d.open(TableDictionary) {
		return
	}
	all := string(d.rest)
	for len(d.rest) > 0 && d.rest[0] != 0 {
		size := 1 + int(d.rest[0])
		if size > len(d.rest) {
			d.fault(0, "word %d runs past the end of the data", len(d.db.Dictionary))
			return
		}
		d.db.Dictionary = append(d.db.Dictionary, all[1:size])
		all = all[size:]
		d.skip(size)
	}
	if len(d.rest) > 0 && d.header.Ordered() {
		d.db.Tails[TableDictionary] = d.rest
	}
	if missing := int(d.header.End) - d.base - len(d.data); missing > 0 {
		d.fault(0, "its last %d bytes are missing", missing)
	}
}

// records walks a table whose records begin with a number of the given width.
// read returns the size of the record at d.rest, or 0 if it does not fit in the table.
func (d *decoder) records(t Table, width int, read func(number int) int) {
	if !d.open(t) {
		return
	}
	for len(d.rest) >= width {
		number := d.field(0, width)
		if number == 0 {
			d.close()
			return
		}
		size := read(number)
		if size == 0 {
			d.fault(number, "it runs past the end of its table")
			return
		}
		d.skip(size)
	}
	d.fault(0, "it has no closing zero")
}

// field reads a number at an offset into the current record. What is missing reads as zero.
func (d *decoder) field(offset, width int) int {
	var raw [2]byte
	if offset < len(d.rest) {
		copy(raw[:width], d.rest[offset:])
	}
	return int(binary.LittleEndian.Uint16(raw[:]))
}

// body returns what follows a record's number and length, which have the same width, and the record's size.
func (d *decoder) body(width int) ([]byte, int) {
	size := 2*width + d.field(width, width)
	if size > len(d.rest) {
		return nil, 0
	}
	return d.rest[2*width : size : size], size
}

func (d *decoder) text(number int, coded []byte) string {
	text, _, err := d.db.Dictionary.DecodeText(coded)
	if err != nil {
		d.fault(number, "%v", err)
	} else if len(text) > MaxText {
		d.fault(number, textTooLong, len(text), MaxText)
	}
	return text[:min(len(text), MaxText)]
}

func (d *decoder) words(t Table) []Word {
	var words []Word
	d.records(t, 1, func(number int) int {
		if len(d.rest) < 3 {
			return 0
		}
		coded := d.rest[1:3:3]
		if text, err := d.db.Dictionary.spelling(coded); err != nil {
			d.fault(number, "%v", err)
		} else {
			words = append(words, Word{uint8(number), text, coded})
		}
		return 3
	})
	return words
}

func (d *decoder) object(number int) int {
	body, size := d.body(1)
	if len(body) >= 3 {
		d.db.Objects = append(d.db.Objects, Object{
			uint8(number), body[0], binary.LittleEndian.Uint16(body[1:]), d.text(number, body[3:]), body[3:],
		})
	} else if size > 0 {
		d.fault(number, "it is too short to hold a weight and a room")
	}
	return size
}

func (d *decoder) message(number int) int {
	body, size := d.body(1)
	if size > 0 {
		d.db.Messages = append(d.db.Messages, Message{uint8(number), d.text(number, body), body})
	}
	return size
}

func (d *decoder) room(number int) int {
	body, size := d.body(2)
	if size == 0 {
		return 0
	}
	room := Room{Number: uint16(number), Picture: uint16(d.field(4, 2))}
	for body = body[min(2, len(body)):]; len(body) >= 3 && body[0] != 0; body = body[3:] {
		room.Exits = append(room.Exits, Exit{body[0], binary.LittleEndian.Uint16(body[1:])})
	}
	if len(body) == 0 || body[0] != 0 {
		d.fault(number, "its exits have no closing zero")
	} else {
		room.Text, room.Stored = d.text(number, body[1:]), body[1:]
	}
	d.db.Rooms = append(d.db.Rooms, room)
	return size
}

func (d *decoder) conditions(t Table) Code {
	if !d.open(t) {
		return nil
	}
	n, closed := codeLength(d.rest)
	code := Code(d.rest[:n:n])
	if closed {
		d.skip(n)
		d.close()
	} else {
		d.fault(0, "it has no closing zero")
	}
	if n == 0 {
		return nil
	}
	return code
}

func (d *decoder) local(room int) int {
	n, closed := codeLength(d.rest[2:])
	d.db.Local = append(d.db.Local, Local{uint16(room), d.rest[2 : 2+n : 2+n]})
	if !closed {
		return 0
	}
	return n + 3
}

// pictureHead is the size of a picture's number, length and count of commands.
const pictureHead = 5

func (d *decoder) picture(number int) int {
	size := d.field(2, 2)
	if size < pictureHead || size > len(d.rest) {
		return 0
	}
	count, body := int(d.rest[4]), d.rest[pictureHead:size:size]
	picture := Picture{Number: uint16(number), Commands: make([]Command, 0, min(count, len(body)))}
	for i := range count {
		if len(body) == 0 || len(body) <= DrawOp(body[0]).Size() {
			d.fault(number, "command %d of %d runs past the end of the picture", i+1, count)
			break
		}
		command := Command{Op: DrawOp(body[0])}
		if !command.Op.Valid() {
			d.fault(number, "command %d has the unknown code 0x%02X", i+1, body[0])
			break
		}
		body = body[1+copy(command.Args[:command.Op.Size()], body[1:]):]
		picture.Commands = append(picture.Commands, command)
	}
	if len(body) > 0 {
		picture.Slack = body
	}
	d.db.Pictures = append(d.db.Pictures, picture)
	return size
}

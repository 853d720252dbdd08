package tape

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/zxgac/zxgac/internal/base/binread"
)

// FileType is the kind of file that a header announces.
type FileType uint8

// The ROM's four kinds of file.
const (
	Program FileType = iota
	NumberArray
	CharacterArray
	Code
)

// NoAutostart is the Param1 of a Program that does not run by itself.
const NoAutostart = 0x8000

const (
	nameLength   = 10
	headerLength = 17
)

// Header is the block that the ROM saves before a file.
type Header struct {
	Type FileType
	// Name is up to ten bytes of the Spectrum's character set, without the spaces that pad it.
	Name   string
	Length uint16
	// Param1 is a Program's first line, or the address of Code. Param2 is a Program's length without its variables.
	Param1, Param2 uint16
}

// ParseHeader reads a header from the bytes of a block, flag to checksum.
func ParseHeader(data []byte) (Header, bool) {
	if len(data) != headerLength+2 || data[0] != FlagHeader || FileType(data[1]) > Code {
		return Header{}, false
	}
	r := binread.NewReader(data[1:])
	h := Header{Type: FileType(r.Byte()), Name: strings.TrimRight(string(r.Bytes(nameLength)), " ")}
	r.Words(&h.Length, &h.Param1, &h.Param2)
	return h, true
}

// Header returns the header that a block holds, if it is one.
func (b Block) Header() (Header, bool) { return ParseHeader(b.data) }

// Block returns the header as a standard block. A long name is cut to ten bytes.
func (h Header) Block() Block {
	payload := append([]byte{byte(h.Type)}, (h.Name + strings.Repeat(" ", nameLength))[:nameLength]...)
	return NewBlock(FlagHeader, binread.AppendWords(payload, h.Length, h.Param1, h.Param2))
}

// String describes the header in printable ASCII, much as the ROM announces it.
func (h Header) String() string {
	name := strconv.QuoteToASCII(h.Name)
	switch h.Type {
	case Program:
		if h.Param1 >= NoAutostart {
			return "Program: " + name
		}
		return fmt.Sprintf("Program: %s LINE %d", name, h.Param1)
	case NumberArray:
		return "Number array: " + name
	case CharacterArray:
		return "Character array: " + name
	}
	return fmt.Sprintf("Bytes: %s CODE %d,%d", name, h.Param1, h.Length)
}

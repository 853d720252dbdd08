// Package binread reads the little-endian fields of binary files without trusting their lengths.
package binread

import (
	"bytes"
	"compress/zlib"
	"errors"
	"io"
	"strings"
)

// Reader takes fields from the front of a byte slice. Reading past the end yields zeros
// and sets Short, so a caller checks once after a run of fields.
type Reader struct {
	data []byte
	// Offset is the position of the next byte in the file.
	Offset int
	// Short is set once a read has gone past the end.
	Short bool
}

// NewReader reads a whole file.
func NewReader(data []byte) *Reader { return &Reader{data: data} }

// Len returns the number of bytes left.
func (r *Reader) Len() int { return len(r.data) }

// Bytes returns the next n bytes without copying them, or nil if there are fewer.
func (r *Reader) Bytes(n int) []byte {
	if n < 0 || n > len(r.data) {
		r.Offset += len(r.data)
		r.data, r.Short = nil, true
		return nil
	}
	b := r.data[:n:n]
	r.data = r.data[n:]
	r.Offset += n
	return b
}

// Rest returns all the bytes that are left.
func (r *Reader) Rest() []byte { return r.Bytes(len(r.data)) }

// Sub returns a reader of the next n bytes.
func (r *Reader) Sub(n int) *Reader {
	offset := r.Offset
	data := r.Bytes(n)
	return &Reader{data: data, Offset: offset, Short: r.Short}
}

// Int reads an unsigned number of one to four bytes.
func (r *Reader) Int(size int) int {
	n := 0
	for i, b := range r.Bytes(size) {
		n |= int(b) << (8 * i)
	}
	return n
}

// Byte reads one byte.
func (r *Reader) Byte() uint8 { return uint8(r.Int(1)) }

// Word reads two bytes.
func (r *Reader) Word() uint16 { return uint16(r.Int(2)) }

// Words reads a word into each of its arguments.
func (r *Reader) Words(words ...*uint16) {
	for _, w := range words {
		*w = r.Word()
	}
}

// Append adds an unsigned number of one to four bytes.
func Append(b []byte, size, n int) []byte {
	for i := range size {
		b = append(b, byte(n>>(8*i)))
	}
	return b
}

// AppendWords adds each word, low byte first.
func AppendWords(b []byte, words ...uint16) []byte {
	for _, w := range words {
		b = append(b, byte(w), byte(w>>8))
	}
	return b
}

// Latin1 decodes text that ends at its first zero byte, if it has one.
func Latin1(b []byte) string {
	b, _, _ = bytes.Cut(b, []byte{0})
	var text strings.Builder
	for _, c := range b {
		text.WriteRune(rune(c))
	}
	return strings.TrimSpace(text.String())
}

// Errors of Inflate.
var (
	ErrDamaged  = errors.New("the packed data is damaged")
	ErrTooLarge = errors.New("the packed data unpacks to more than the limit")
)

// Inflate unpacks a zlib stream of at most limit bytes.
func Inflate(packed []byte, limit int) ([]byte, error) {
	z, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, ErrDamaged
	}
	data, err := io.ReadAll(io.LimitReader(z, int64(limit)+1))
	if err != nil {
		return nil, ErrDamaged
	}
	if len(data) > limit {
		return nil, ErrTooLarge
	}
	return data, nil
}

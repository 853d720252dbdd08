package tape

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/zxgac/zxgac/internal/base/binread"
)

// isTAP recognises a format that has no signature: it is a chain of lengths, and of blocks with checksums.
// A truncated TAP is recognised too, if it starts with a header or a whole data block.
func isTAP(data []byte) bool {
	if len(data) > 3 && bytes.HasPrefix(data, []byte{headerLength + 2, 0, FlagHeader}) && FileType(data[3]) <= Code {
		return true
	}
	var full, empty, intact int
	r := binread.NewReader(data)
	for r.Len() > 0 && full+empty <= maxBlocks {
		block := r.Bytes(r.Int(2))
		if len(block) == 0 {
			empty++
			continue
		}
		if parity(block) == 0 {
			if full+empty == 0 && block[0] == FlagData {
				return true
			}
			intact++
		}
		full++
	}
	if r.Short || full == 0 || empty > full {
		return false
	}
	return intact*2 >= full || data[2] == FlagHeader || data[2] == FlagData
}

func (d *decoder) readTAP(data []byte) error {
	for r := binread.NewReader(data); r.Len() > 0; {
		d.offset = r.Offset
		length := r.Int(2)
		left := r.Len()
		block := r.Bytes(length)
		if r.Short {
			return d.malformed("TAP block %d is truncated: it has %d of %d bytes", d.number(), left, max(length, 1))
		}
		if err := d.add(standardBlock(block, romPause)); err != nil {
			return err
		}
	}
	return nil
}

// EncodeTAP writes the blocks that the ROM can load, in the order in which they play. It leaves out
// pauses, stops, descriptions and a recording's noise, and refuses a tape with any other sound on it.
// Recover turns recordings into blocks that it takes.
func EncodeTAP(w io.Writer, t *Tape) error {
	var out []byte
	for c := t.Cursor(0); c.block != nil; c.advance() {
		switch i, b := c.Block(), c.block; {
		case b.soundTime == 0, isNoise(t.Blocks[i : i+1]):
		case !b.Standard():
			return fmt.Errorf("block %d (%s) is not one that the ROM can load, so TAP cannot hold it; use TZX", i+1, b)
		case len(b.data) > maxField:
			return fmt.Errorf("block %d has %d bytes, and TAP holds %d at most; use TZX", i+1, len(b.data), maxField)
		default:
			out = append(binread.Append(out, 2, len(b.data)), b.data...)
		}
	}
	if len(out) == 0 && len(t.Blocks) > 0 {
		return errors.New("the tape has no block that the ROM can load, so TAP cannot hold it; use TZX")
	}
	_, err := w.Write(out)
	return err
}

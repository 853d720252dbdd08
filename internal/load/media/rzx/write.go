package rzx

import (
	"bytes"
	"compress/zlib"
	"errors"
	"slices"

	"github.com/zxgac/zxgac/internal/base/binread"
	"github.com/zxgac/zxgac/snapshot"
)

const (
	// header is of version 0.12, the last without signatures, and has no flags.
	header  = Magic + "\x00\x0C\x00\x00\x00\x00"
	creator = "zxgac"

	// maxWritten leaves room for a last frame and snapshot below the size of the largest file that can be opened.
	maxWritten = 60 << 20
)

// Writer builds an RZX file in memory, packing it as it goes. The zero value is ready for use.
type Writer struct {
	store
	// blocks are the finished ones.
	blocks []byte
	input  *inputBlock
	full   error
}

// inputBlock is the block of frames that is being written.
type inputBlock struct {
	tState uint32
	frames int
	packed bytes.Buffer
	packer *zlib.Writer
	last   []byte
}

// Add appends a frame, after a snapshot if start is not nil. The first frame must have one.
// Once a limit is reached it takes no more, and the file holds what came before.
func (w *Writer) Add(start *snapshot.Snapshot, frame Frame) error {
	if w.full == nil {
		w.full = w.add(start, frame)
	}
	return w.full
}

func (w *Writer) add(start *snapshot.Snapshot, frame Frame) error {
	var szx bytes.Buffer
	switch {
	case start != nil:
		if err := snapshot.Encode(&szx, start, snapshot.SZX); err != nil {
			return err
		}
		w.snapshots++
		w.sessions++
	case w.input == nil:
		return errors.New("a recording must start from a snapshot")
	}
	if w.input != nil && len(w.blocks)+w.input.packed.Len() > maxWritten {
		return overLimit(maxWritten>>20, "MB")
	}
	data := binread.AppendWords(nil, frame.Fetches)
	inputs := frame.Inputs
	if start == nil && len(inputs) > 0 && bytes.Equal(inputs, w.input.last) {
		data = binread.AppendWords(data, sameInputs)
	} else {
		data = append(binread.Append(data, 2, len(inputs)), inputs...)
	}
	w.frames++
	w.unpacked += szx.Len() + len(data)
	if len(data) > frameHeaderSize {
		w.keep(inputs) // only to count what a reader will need
	}
	if err := w.checkLimits(); err != nil {
		return err
	}
	if start != nil {
		w.startSession(szx.Bytes(), start.TState)
	}
	_, _ = w.input.packer.Write(data) // a bytes.Buffer takes everything
	w.input.frames++
	w.input.last = append(w.input.last[:0], inputs...)
	return nil
}

func (w *Writer) startSession(szx []byte, tState uint32) {
	w.endSession()
	const noFlags = "\x00\x00\x00\x00"
	w.blocks = appendBlock(w.blocks, idSnapshot, binread.Append([]byte(noFlags+"szx\x00"), 4, len(szx)), szx)
	w.input = &inputBlock{tState: tState}
	w.input.packer = zlib.NewWriter(&w.input.packed)
}

func (w *Writer) endSession() {
	if w.input == nil {
		return
	}
	_ = w.input.packer.Close()
	fields := append(binread.Append(nil, 4, w.input.frames), 0)
	fields = binread.Append(fields, 4, int(w.input.tState))
	fields = binread.Append(fields, 4, flagPacked)
	w.blocks = appendBlock(w.blocks, idInput, fields, w.input.packed.Bytes())
	w.input = nil
}

// Finish returns the file. A frame that is added afterwards needs a snapshot.
func (w *Writer) Finish() []byte {
	w.endSession()
	name := make([]byte, creatorSize)
	copy(name, creator)
	const noVersion = "\x00\x00\x00\x00"
	return slices.Concat(appendBlock([]byte(header), idCreator, name, []byte(noVersion)), w.blocks)
}

func appendBlock(out []byte, id byte, fields, data []byte) []byte {
	out = binread.Append(append(out, id), 4, blockHeaderSize+len(fields)+len(data))
	return append(append(out, fields...), data...)
}

// Package rzx reads and writes RZX recordings: a snapshot, and then for each frame how many opcodes were
// fetched and what each IN returned. Signatures are not checked.
package rzx

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/zxgac/zxgac/internal/base/binread"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/snapshot"
)

// Magic starts every RZX file.
const Magic = "RZX!"

const (
	blockHeaderSize = 5
	frameHeaderSize = 4
	creatorSize     = 20
	maxSnapshotSize = 64 << 20

	idCreator  = 0x10
	idSnapshot = 0x30
	idInput    = 0x80

	flagExternal  = 1 // of a snapshot
	flagEncrypted = 1 // of input
	flagPacked    = 2
	sameInputs    = 0xFFFF
)

// Recording is an RZX file.
type Recording struct {
	Creator  string
	Sessions []Session
	// Missing says why a snapshot that is kept in another file could not be had. The recording cannot be played then.
	Missing error
}

// Session is an unbroken run of frames.
type Session struct {
	// Snapshot is loaded first. It is nil where a session carries on from the one before, or if it is missing.
	Snapshot *snapshot.Snapshot
	// TState is the position in the frame at the start.
	TState uint32
	Frames []Frame
}

// Start returns the session's snapshot, if it has one, at the session's own position in the frame.
func (s Session) Start() *snapshot.Snapshot {
	if s.Snapshot == nil {
		return nil
	}
	start := *s.Snapshot
	start.TState = s.TState
	return &start
}

// Frame is what happened between two interrupts.
type Frame struct {
	// Inputs are the values of the frame's INs, in order. Frames may share them.
	Inputs []byte
	// Fetches is how far R advanced, not counting the acceptance of an interrupt.
	Fetches uint16
}

// Frames returns the number of frames in all sessions.
func (r *Recording) Frames() (n int) {
	for _, s := range r.Sessions {
		n += len(s.Frames)
	}
	return n
}

type decoder struct {
	Recording
	store
	external External
	// waiting is a snapshot that no input has followed yet.
	waiting *snapshot.Snapshot
	buffer  [sameInputs]byte
}

var errTruncated = errors.New("the RZX is truncated")

// External reads a snapshot that a recording only names.
type External func(name string) (*snapshot.Snapshot, error)

// Decode reads a recording. Its errors give the byte at which the faulty block starts.
func Decode(data []byte, external External) (*Recording, error) {
	r := binread.NewReader(data)
	if string(r.Bytes(len(Magic))) != Magic {
		return nil, errors.New("not an RZX recording")
	}
	if major, minor := r.Byte(), r.Byte(); major > 0 {
		return nil, fmt.Errorf("byte 4: RZX version %d.%d is newer than version 0", major, minor)
	}
	r.Int(4)
	d := decoder{external: external}
	for r.Len() > 0 {
		offset := r.Offset
		id := r.Byte()
		block := r.Sub(r.Int(4) - blockHeaderSize)
		err := d.readBlock(id, block)
		if err == nil {
			err = d.checkLimits()
		}
		if block.Short {
			err = errTruncated
		}
		if err != nil {
			return nil, fmt.Errorf("byte %d: %w", offset, err)
		}
	}
	if len(d.Sessions) == 0 {
		return nil, fmt.Errorf("byte %d: the RZX ends without any recorded input", len(data))
	}
	return new(d.Recording), nil
}

func (d *decoder) readBlock(id byte, r *binread.Reader) error {
	switch id {
	case idCreator:
		d.Creator = binread.Latin1(r.Bytes(creatorSize))
	case idSnapshot:
		return d.readSnapshot(r)
	case idInput:
		return d.readInput(r)
	}
	return nil
}

func (d *decoder) readSnapshot(r *binread.Reader) error {
	flags := r.Int(4)
	r.Bytes(8) // the extension and the size, which the content gives too
	d.snapshots++
	if flags&flagExternal != 0 {
		r.Int(4) // a checksum, which writers leave at 0
		if d.Missing == nil {
			d.waiting, d.Missing = d.external(binread.Latin1(r.Rest()))
		}
		return nil
	}
	data := r.Rest()
	var err error
	if flags&flagPacked != 0 {
		data, err = binread.Inflate(data, maxSnapshotSize)
	}
	d.unpacked += len(data)
	if err == nil {
		d.waiting, err = snapshot.Decode(files.NewContents(data))
	}
	if err != nil {
		return fmt.Errorf("the RZX's snapshot: %w", err)
	}
	return nil
}

func (d *decoder) readInput(r *binread.Reader) (err error) {
	count := r.Int(4)
	r.Byte()
	s := Session{Snapshot: d.waiting, TState: uint32(r.Int(4))}
	flags := r.Int(4)
	if flags&flagEncrypted != 0 {
		return errors.New("the RZX's input is encrypted")
	}
	if count < 0 || count > maxFrames-d.frames {
		return overLimit(maxHours, "hours")
	}
	d.frames += count
	d.sessions++
	var source io.Reader = bytes.NewReader(r.Rest())
	// Fuse writes a block with no frames if it stops just after a snapshot.
	if flags&flagPacked != 0 && count > 0 {
		source, err = zlib.NewReader(source)
		if err != nil {
			return binread.ErrDamaged
		}
	}
	s.Frames, err = d.readFrames(source, count)
	d.Sessions = append(d.Sessions, s)
	d.waiting = nil
	return err
}

// readFrames reads a block's frames as a stream, since they may unpack to far more than is kept of them.
func (d *decoder) readFrames(source io.Reader, count int) ([]Frame, error) {
	var frames []Frame
	var inputs []byte
	for range count {
		head, err := d.read(source, frameHeaderSize)
		if err != nil {
			return nil, err
		}
		fetches := binary.LittleEndian.Uint16(head)
		if n := binary.LittleEndian.Uint16(head[2:]); n != sameInputs {
			values, err := d.read(source, int(n))
			if err != nil {
				return nil, err
			}
			inputs = d.keep(values)
		}
		frames = append(frames, Frame{Inputs: inputs, Fetches: fetches})
	}
	// Packed data has its checksum at its end.
	rest, err := io.Copy(io.Discard, io.LimitReader(source, maxUnpacked))
	d.unpacked += int(rest)
	if err != nil {
		return nil, binread.ErrDamaged
	}
	return frames, nil
}

// read returns the next bytes of a stream, in a buffer that the next call reuses.
func (d *decoder) read(source io.Reader, size int) ([]byte, error) {
	d.unpacked += size
	switch _, err := io.ReadFull(source, d.buffer[:size]); {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errTruncated
	case err != nil:
		return nil, binread.ErrDamaged
	}
	return d.buffer[:size], d.checkLimits()
}

// Package rzx reads RZX recordings: a snapshot, and then for each frame how many opcodes were
// fetched and what each IN returned. Signatures are not checked.
package rzx

import (
	"errors"
	"fmt"

	"github.com/zxgac/zxgac/internal/base/binread"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/snapshot"
)

// Magic starts every RZX file.
const Magic = "RZX!"

const (
	maxFrames    = 12 * 3600 * 50
	maxSnapshots = 1000
	maxSessions  = 10_000
	maxUnpacked  = 64 << 20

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
	external External
	// waiting is a snapshot that no input has followed yet.
	waiting                     *snapshot.Snapshot
	frames, snapshots, unpacked int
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
		block := r.Sub(r.Int(4) - 5)
		err := d.readBlock(id, block)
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
	return &d.Recording, nil
}

func (d *decoder) readBlock(id byte, r *binread.Reader) error {
	switch id {
	case idCreator:
		d.Creator = binread.Latin1(r.Bytes(20))
	case idSnapshot:
		return d.readSnapshot(r)
	case idInput:
		return d.readInput(r)
	}
	return nil
}

func (d *decoder) contents(r *binread.Reader, flags int) ([]byte, error) {
	if flags&flagPacked == 0 {
		return r.Rest(), nil
	}
	data, err := binread.Inflate(r.Rest(), maxUnpacked-d.unpacked)
	d.unpacked += len(data)
	return data, err
}

func (d *decoder) readSnapshot(r *binread.Reader) error {
	flags := r.Int(4)
	r.Bytes(8) // the extension and the size, which the content gives too
	d.snapshots++
	if d.snapshots > maxSnapshots {
		return fmt.Errorf("the RZX has more than the limit of %d snapshots", maxSnapshots)
	}
	if flags&flagExternal != 0 {
		r.Int(4) // a checksum, which writers leave at 0
		if d.Missing == nil {
			d.waiting, d.Missing = d.external(binread.Latin1(r.Rest()))
		}
		return nil
	}
	data, err := d.contents(r, flags)
	if err == nil {
		d.waiting, err = snapshot.Decode(files.NewContents(data))
	}
	if err != nil {
		return fmt.Errorf("the RZX's snapshot: %w", err)
	}
	return nil
}

func (d *decoder) readInput(r *binread.Reader) error {
	count := r.Int(4)
	r.Byte()
	s := Session{Snapshot: d.waiting, TState: uint32(r.Int(4))}
	flags := r.Int(4)
	if flags&flagEncrypted != 0 {
		return errors.New("the RZX's input is encrypted")
	}
	if d.frames += count; count < 0 || d.frames > maxFrames || len(d.Sessions) == maxSessions {
		return fmt.Errorf("the RZX has more than the limit of %d frames or %d sessions", maxFrames, maxSessions)
	}
	data, err := d.contents(r, flags)
	if err != nil {
		return err
	}
	if count > len(data)/4 {
		return errTruncated
	}
	r, s.Frames = binread.NewReader(data), make([]Frame, count)
	var inputs []byte
	for i := range s.Frames {
		fetches := r.Word()
		if n := r.Int(2); n != sameInputs {
			inputs = r.Bytes(n)
		}
		s.Frames[i] = Frame{Inputs: inputs, Fetches: fetches}
	}
	if r.Short {
		return errTruncated
	}
	d.Sessions, d.waiting = append(d.Sessions, s), nil
	return nil
}

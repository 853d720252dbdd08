package files

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"iter"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/internal/base/plaintext"
)

const (
	// maxHeldText is the largest text that is always held in memory.
	maxHeldText   = 256 << 10
	textBlock     = 64 << 10
	byteOrderMark = "\ufeff"
)

var errChanged = errors.New("the file changed while it was in use")

// Text is a text file whose lines can be read again and again. It gives the same lines as [ReadText].
// A large file stays on the disk if decoding would change only its byte order mark and its CRLFs.
type Text struct {
	fsys fs.FS
	path string
	// onDisk describes the file as it was opened. It is nil if the text is held.
	onDisk fs.FileInfo
	held   string
}

// Line is a line of a [Text], without its line end.
type Line struct {
	Text string
	// End is the offset of the next line.
	End int64
}

// OpenText checks that a file is text. It leaves nothing open.
func OpenText(fsys fs.FS, path string) (*Text, error) {
	t := &Text{fsys: fsys, path: path}
	info, err := Stat(fsys, path)
	if err == nil && info.Mode().IsRegular() && info.Size() > maxHeldText && info.Size() <= MaxSize && t.needsNoDecoding() {
		t.onDisk = info
		return t, nil
	}
	t.held, err = ReadText(fsys, path)
	return t, err
}

func (t *Text) needsNoDecoding() bool {
	f, _, err := openFile(t.fsys, t.path)
	if err != nil {
		return false
	}
	defer func() { _ = f.Close() }()
	if _, ok := f.(io.ReaderAt); !ok {
		return false
	}
	r := bufio.NewReader(f)
	buffer := make([]byte, textBlock)
	for mark := byteOrderMark; ; mark = "" {
		n, _ := io.ReadFull(r, buffer) // an error comes again with the rest of the line
		rest, readErr := r.ReadBytes('\n')
		block := slices.Concat(buffer[:n], rest)
		decoded, err := plaintext.Decode(block)
		if err != nil || decoded != strings.ReplaceAll(strings.TrimPrefix(string(block), mark), "\r\n", "\n") {
			return false
		}
		if readErr != nil {
			return errors.Is(readErr, io.EOF)
		}
	}
}

// Size returns the offset of the text's end.
func (t *Text) Size() int64 {
	if t.onDisk != nil {
		return t.onDisk.Size()
	}
	return int64(len(t.held))
}

// Lines gives the lines between two offsets. An error is the last thing that it gives.
func (t *Text) Lines(from, to int64) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		contents, closeFile, err := t.open()
		if err != nil {
			yield(Line{}, Named(t.path, err))
			return
		}
		defer closeFile()
		r := bufio.NewReader(io.NewSectionReader(contents, from, to-from))
		for at := from; at < to; {
			raw, err := r.ReadString('\n')
			at += int64(len(raw))
			if errors.Is(err, io.EOF) && at < to {
				err = errChanged
			}
			if err != nil && !errors.Is(err, io.EOF) {
				yield(Line{}, Named(t.path, err))
				return
			}
			if !yield(Line{strings.TrimRight(strings.TrimPrefix(raw, byteOrderMark), "\r\n"), at}, nil) {
				return
			}
		}
	}
}

func (t *Text) open() (contents io.ReaderAt, closeFile func(), err error) {
	if t.onDisk == nil {
		return strings.NewReader(t.held), func() {}, nil
	}
	f, size, err := openFile(t.fsys, t.path)
	if err != nil {
		return nil, nil, err
	}
	closeFile = func() { _ = f.Close() }
	info, err := f.Stat()
	contents, ok := f.(io.ReaderAt)
	if err != nil || !ok || size != t.Size() || !info.ModTime().Equal(t.onDisk.ModTime()) {
		closeFile()
		return nil, nil, errChanged
	}
	return contents, closeFile, nil
}

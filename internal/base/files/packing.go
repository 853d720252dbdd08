package files

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"io"
	"slices"
)

// packing is a kind of archive.
type packing uint8

const (
	notPacked packing = iota
	byZip
	byGzip
	byBzip2
)

const (
	gzipMagic = "\x1f\x8b\x08"
	// maxMagic is how many bytes it takes to know any packing.
	maxMagic = 10
)

func packingOf(magic []byte) packing {
	has := func(at int, texts ...string) bool {
		rest := magic[min(at, len(magic)):]
		return slices.ContainsFunc(texts, func(text string) bool { return bytes.HasPrefix(rest, []byte(text)) })
	}
	const zipMember, zipEnd = "PK\x03\x04", "PK\x05\x06"
	const bzip2Block, bzip2End = "1AY&SY", "\x17rE8P\x90"
	switch {
	case has(0, zipMember, zipEnd):
		return byZip
	case has(0, "PK00", "PK\x07\x08") && has(4, zipMember): // it was to span floppy disks, and fitted on one
		return byZip
	case has(0, gzipMagic):
		return byGzip
	case has(0, "BZh") && has(4, bzip2Block, bzip2End):
		return byBzip2
	}
	return notPacked
}

// gzipReader reads each member of a gzip file, and ignores padding after the last, as gzip does.
type gzipReader struct {
	member *gzip.Reader
	source *bufio.Reader
}

func newGzipReader(source *bufio.Reader) (io.Reader, error) {
	member, err := gzip.NewReader(source)
	if err != nil {
		return nil, damaged(err)
	}
	member.Multistream(false)
	return gzipReader{member, source}, nil
}

func (g gzipReader) Read(p []byte) (int, error) {
	for {
		n, err := g.member.Read(p)
		if !errors.Is(err, io.EOF) {
			return n, err
		}
		if n > 0 {
			return n, nil
		}
		next, err := g.source.Peek(len(gzipMagic))
		switch {
		case err != nil && !errors.Is(err, io.EOF):
			return 0, err
		case len(next) == 0 || !bytes.HasPrefix([]byte(gzipMagic), next):
			return 0, io.EOF
		}
		if err := g.member.Reset(g.source); err != nil {
			return 0, err
		}
		g.member.Multistream(false)
	}
}

// bzip2Reader ignores padding after the last stream, as bzip2 does.
type bzip2Reader struct {
	streams io.Reader
	// beyond follows the file, so that every whole file ends in enough padding to be known as such.
	beyond *bytes.Reader
	ended  bool
}

// errBzip2Padding comes only after a whole stream has passed its checksum.
const errBzip2Padding = bzip2.StructuralError("bad magic value in continuation file")

func newBzip2Reader(source io.Reader) io.Reader {
	beyond := bytes.NewReader(make([]byte, len("BZ")))
	return &bzip2Reader{streams: bzip2.NewReader(io.MultiReader(source, beyond)), beyond: beyond}
}

func (b *bzip2Reader) Read(p []byte) (int, error) {
	if b.ended {
		return 0, io.EOF
	}
	n, err := b.streams.Read(p)
	switch {
	case errors.Is(err, errBzip2Padding):
		b.ended = true
		return n, io.EOF
	case err != nil && b.beyond.Len() == 0:
		return n, io.ErrUnexpectedEOF
	}
	return n, err
}

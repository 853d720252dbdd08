package files

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"github.com/zxgac/zxgac/internal/base/plaintext"
)

const (
	maxNesting = 3
	// maxRatio is how far an archive may expand once it has yielded freeBytes.
	maxRatio  = 250
	freeBytes = 32 << 20
	// maxDirectory bounds the bytes of a zip's table of contents, and so the memory that it takes.
	maxDirectory = 8 << 20
	maxListed    = 12
	// zipBzip2 is the number of bzip2 among the methods of zip.
	zipBzip2 = 12
)

var errBomb = fmt.Errorf("unpacks to more than the limit (%d MB, or else %d times its size)", freeBytes>>20, maxRatio)

// Reader streams the contents of a file, or of the file inside an archive.
type Reader struct {
	*bufio.Reader
	// Name is the name for messages: the path, then the name of any zip member.
	Name string
	// Packed says whether the contents come out of an archive.
	Packed bool

	source *meter
	size   int64
}

// Open opens a file. A .zip, .gz or .bz2, known by its content, is unpacked. Where a zip holds several
// likely files the error lists them, and a path such as games.zip/game.tap names one.
func Open(fsys fs.FS, name string) (*Reader, error) {
	file, member := SplitMember(fsys, name)
	f, size, err := openFile(fsys, file)
	if err != nil {
		return nil, Named(name, err)
	}
	r := &Reader{Name: file, source: &meter{file: f}, size: size}
	r.Reader = bufio.NewReaderSize(r.source, 1<<16)
	if err := r.unpack(member); err != nil {
		r.Close()
		return nil, Named(r.Name, err)
	}
	return r, nil
}

// Close releases the file.
func (r *Reader) Close() { _ = r.source.file.Close() }

// Progress returns how many bytes have been read from the file system, and of how many (-1 if unknown).
func (r *Reader) Progress() (done, total int64) { return r.source.count, r.size }

// Piped reports whether the contents come down a pipe or from a device, and so cannot be read again.
func (r *Reader) Piped() bool { return r.size < 0 }

// Ext returns the extension of the contents' own name: ".tap" for GAME.TAP.gz.
func (r *Reader) Ext() string {
	return Ext(strings.TrimSuffix(withoutPacking(r.Name), ".zip"))
}

// withoutPacking returns a name in lower case, less any .gz or .bz2.
func withoutPacking(name string) string {
	return strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(name), ".gz"), ".bz2")
}

func (r *Reader) unpack(member string) error {
	for depth := 0; ; depth++ {
		magic, _ := r.Peek(maxMagic)
		kind := packingOf(magic)
		var inner io.Reader
		var err error
		switch {
		case kind == notPacked && member != "":
			return fmt.Errorf("not a zip archive, so it has no %q inside", member)
		case kind == notPacked:
			return nil
		case depth == maxNesting:
			return fmt.Errorf("archives are nested more than %d deep", maxNesting)
		case kind == byGzip:
			inner, err = newGzipReader(r.Reader)
		case kind == byBzip2:
			inner = newBzip2Reader(r.Reader)
		default:
			inner, member, err = r.openZip(member)
		}
		if err != nil {
			return err
		}
		r.Reader, r.Packed = bufio.NewReaderSize(&unpacked{r: inner, source: r.source}, 1<<16), true
	}
}

// openZip opens the wanted or the likeliest member, and returns what is left of the wanted name.
func (r *Reader) openZip(wanted string) (io.Reader, string, error) {
	source := &rationed{r: r.source, left: maxDirectory}
	size := r.size
	if _, seeks := r.source.file.(io.ReaderAt); r.Packed || size < 0 || !seeks {
		data, err := ReadAll(r.Reader)
		if err != nil {
			return nil, "", err
		}
		source.r, size = bytes.NewReader(data), int64(len(data))
	}
	archive, err := zip.NewReader(source, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, "", damaged(err)
	}
	source.left = 1 << 62
	archive.RegisterDecompressor(zipBzip2, func(r io.Reader) io.ReadCloser { return io.NopCloser(newBzip2Reader(r)) })
	for _, f := range archive.File {
		f.Name = memberName(f.Name)
	}
	f, rest, err := choose(archive.File, r.Name, memberName(wanted))
	if err != nil {
		return nil, "", err
	}
	r.Name += "/" + f.Name
	if f.Flags&1 != 0 {
		return nil, "", errors.New("is protected by a password; unpack it first")
	}
	inner, err := f.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return nil, "", fmt.Errorf("is packed by zip method %d, which is not supported; unpack it first", f.Method)
	} else if err != nil {
		return nil, "", damaged(err)
	}
	return inner, rest, nil
}

// memberName returns a name as it would be typed today. DOS and Windows programs wrote code page 437
// and backslashes, and macOS writes an accent apart from its letter.
func memberName(name string) string {
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // every byte has a character
	}
	return norm.NFC.String(strings.ReplaceAll(name, `\`, "/"))
}

func choose(all []*zip.File, archive, wanted string) (f *zip.File, rest string, err error) {
	members := slices.DeleteFunc(slices.Clone(all), func(f *zip.File) bool {
		return strings.HasSuffix(f.Name, "/") || strings.HasPrefix(f.Name, "__MACOSX/") || strings.HasPrefix(path.Base(f.Name), ".")
	})
	if len(members) == 0 {
		return nil, "", errors.New("the archive is empty")
	}
	if wanted != "" {
		return chooseNamed(members, wanted)
	}
	best := rank(slices.MinFunc(members, func(a, b *zip.File) int { return rank(a) - rank(b) }))
	members = slices.DeleteFunc(members, func(f *zip.File) bool { return rank(f) > best })
	if len(members) > 1 {
		return nil, "", severalError{archive, members}
	}
	return members[0], "", nil
}

// severalError says that a zip holds more than one likely file.
type severalError struct {
	archive string
	members []*zip.File
}

func (e severalError) Error() string {
	return fmt.Sprintf("holds %s; name one, as in %q", list(e.members), plaintext.Printable(e.archive+"/"+e.members[0].Name))
}

// Choices returns the names of the likely files in a zip, if there are several and so one of them must be named.
func Choices(fsys fs.FS, path string) (members []string) {
	// Opening a named pipe would wait for ever.
	if info, err := Stat(fsys, path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	r, err := Open(fsys, path)
	if err == nil {
		r.Close()
	}
	several, _ := errors.AsType[severalError](err)
	for _, f := range several.members {
		members = append(members, f.Name)
	}
	return members
}

func chooseNamed(members []*zip.File, wanted string) (f *zip.File, rest string, err error) {
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		for _, f := range members {
			n := len(f.Name)
			if same(f.Name, wanted) {
				return f, "", nil
			}
			if len(wanted) > n && wanted[n] == '/' && same(f.Name, wanted[:n]) {
				return f, wanted[n+1:], nil
			}
		}
	}
	return nil, "", fmt.Errorf("has no %q; it holds %s", wanted, list(members))
}

// rank orders members by how likely each is the reason for the archive; lower is likelier.
func rank(f *zip.File) int {
	switch Ext(withoutPacking(f.Name)) {
	case ".tap", ".tzx", ".pzx", ".csw", ".wav", ".sna", ".z80", ".szx", ".rzx", ".ssd", ".dsd", ".gac", ".adv":
		return 0
	case ".scr", ".pok", ".rom":
		return 2
	case "", ".txt", ".nfo", ".diz", ".md", ".doc", ".rtf", ".pdf", ".htm", ".html", ".url", ".png", ".gif", ".jpg", ".jpeg", ".bmp":
		return 3
	}
	return 1
}

func list(members []*zip.File) string {
	var names []string
	for _, f := range members[:min(len(members), maxListed)] {
		names = append(names, plaintext.Printable(f.Name))
	}
	if more := len(members) - maxListed; more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(names, ", ")
}

// damagedError says that an archive cannot be unpacked. It hides io.ErrUnexpectedEOF from
// decoders, which would take it for the end of a short file.
type damagedError string

func (e damagedError) Error() string { return string(e) }

func damaged(err error) error {
	switch {
	case errors.Is(err, errBomb), errors.As(err, new(damagedError)):
		return err
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF), errors.Is(err, zip.ErrFormat):
		return damagedError("the archive is truncated or damaged")
	}
	return damagedError("the archive is damaged (" + err.Error() + ")")
}

// meter counts the bytes that come from the file system.
type meter struct {
	file  fs.File
	count int64
}

func (m *meter) Read(p []byte) (int, error) {
	n, err := m.file.Read(p)
	m.count += int64(n)
	return n, err
}

func (m *meter) ReadAt(p []byte, offset int64) (int, error) {
	n, err := m.file.(io.ReaderAt).ReadAt(p, offset)
	m.count += int64(n)
	return n, err
}

// rationed fails once more than a given number of bytes have been read.
type rationed struct {
	r    io.ReaderAt
	left int64
}

func (r *rationed) ReadAt(p []byte, offset int64) (int, error) {
	if r.left -= int64(len(p)); r.left < 0 {
		return 0, damagedError(fmt.Sprintf("the archive's list of files is longer than the limit of %d MB", maxDirectory>>20))
	}
	return r.r.ReadAt(p, offset)
}

// unpacked stops an archive that expands out of all proportion to what has been read of it.
type unpacked struct {
	r      io.Reader
	source *meter
	count  int64
}

func (u *unpacked) Read(p []byte) (int, error) {
	if u.count > max(freeBytes, u.source.count*maxRatio) {
		return 0, errBomb
	}
	n, err := u.r.Read(p)
	u.count += int64(n)
	if err != nil && err != io.EOF { //nolint:errorlint // io.Reader returns io.EOF itself
		err = damaged(err)
	}
	return n, err
}

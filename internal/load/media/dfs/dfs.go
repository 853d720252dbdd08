// Package dfs reads images of the BBC Micro's discs, in the format of Acorn's Disc Filing System: .ssd and .dsd.
package dfs

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Sizes in bytes.
const (
	sectorSize    = 256
	trackSize     = 10 * sectorSize
	sideSize      = 80 * trackSize
	catalogueSize = 2 * sectorSize
	entrySize     = 8

	// MaxSize is the largest image: two sides, each of as many sectors as a catalogue can count.
	MaxSize = 2 * 1024 * sectorSize
)

// Offsets into a catalogue.
const (
	countOffset   = sectorSize + 5 // the number of files, times entrySize
	optionsOffset = sectorSize + 6
)

// watfordMark begins a second catalogue, which Watford's DFS puts after the first.
const watfordMark = "\xAA\xAA\xAA\xAA\xAA\xAA\xAA\xAA"

// Disc is the files on both sides of a disc.
type Disc struct {
	// Format is SSD, or DSD if the image takes a track from each side in turn.
	Format string
	Files  []File
}

// File is one entry of a catalogue, with its contents. Its names are in printable ASCII.
type File struct {
	// Drive is 0 for the first side and 2 for the second.
	Drive     int
	Directory byte
	Name      string
	// Address is where it loads.
	Address uint16
	// Length is what the catalogue says. Data is shorter if the image ends too soon.
	Length int
	Data   []byte
}

// Path returns the name as the BBC Micro would be given it, such as DATA, G.DATA or :2.$.DATA.
func (f File) Path() string {
	switch {
	case f.Drive != 0:
		return fmt.Sprintf(":%d.%c.%s", f.Drive, f.Directory, f.Name)
	case f.Directory != '$':
		return fmt.Sprintf("%c.%s", f.Directory, f.Name)
	}
	return f.Name
}

// Detect reports whether bytes begin with a catalogue, and one side lists some files. The format has no signature.
func Detect(data []byte) bool {
	return len(data) <= MaxSize && checkCatalogue(data) == nil && (listsFiles(data) || listsFiles(data[min(trackSize, len(data)):]))
}

func listsFiles(side []byte) bool { return filesOn(side, 0) != nil }

// Decode reads an image in each way that it could be meant, the likelier first. Nothing in an image says whether it
// has two sides, so only what is in the files can settle that.
func Decode(data []byte) ([]Disc, error) {
	if len(data) > MaxSize {
		return nil, fmt.Errorf("it has %d bytes, and a DFS disc has at most %d", len(data), MaxSize)
	}
	if err := checkCatalogue(data); err != nil {
		return nil, err
	}
	var sides [2][]byte
	for i, track := range slices.Collect(slices.Chunk(data, trackSize)) {
		sides[i%2] = append(sides[i%2], track...)
	}
	single := Disc{"SSD", slices.Concat(filesOn(data, 0), filesOn(data[min(sideSize, len(data)):], 2))}
	double := Disc{"DSD", slices.Concat(filesOn(sides[0], 0), filesOn(sides[1], 2))}
	if listsFiles(sides[1]) || len(data) > sideSize && !listsFiles(data[sideSize:]) {
		return []Disc{double, single}, nil
	}
	return []Disc{single, double}, nil
}

// checkCatalogue allows a few odd entries, which publishers added for decoration or to hinder copying.
func checkCatalogue(side []byte) error {
	const unusedOptionBits = 0xC8
	if len(side) < catalogueSize {
		return fmt.Errorf("it has %d bytes, and the catalogue of a DFS disc alone takes %d", len(side), catalogueSize)
	}
	if side[countOffset]%entrySize != 0 || side[optionsOffset]&unusedOptionBits != 0 {
		return errors.New("its second sector is not that of a DFS catalogue")
	}
	all := entriesIn(side)
	if sound := len(slices.DeleteFunc(slices.Clone(all), entry.odd)); 2*sound <= len(all) && len(all) > 0 {
		return fmt.Errorf("only %d of the %d entries in its DFS catalogue describe a file", sound, len(all))
	}
	return nil
}

// entry is a file as a catalogue gives it.
type entry struct {
	name          []byte // seven characters, then the directory. Bit 7 of each is a flag.
	address       uint16
	start, length int
}

func entriesIn(catalogue []byte) []entry {
	var entries []entry
	for at := entrySize; at <= int(catalogue[countOffset]); at += entrySize {
		place := catalogue[sectorSize+at:][:entrySize]
		highBits := int(place[6])
		entries = append(entries, entry{
			name:    catalogue[at:][:entrySize],
			address: binary.LittleEndian.Uint16(place),
			start:   (highBits&3<<8 | int(place[7])) * sectorSize,
			length:  highBits>>4&3<<16 | int(binary.LittleEndian.Uint16(place[4:])),
		})
	}
	return entries
}

func (e entry) odd() bool {
	return e.start < catalogueSize || e.start+e.length > MaxSize/2 || !printable(e.name[0]) || !printable(e.name[7])
}

func printable(c byte) bool { return c&0x7F >= ' ' && c&0x7F <= '~' }

func filesOn(side []byte, drive int) []File {
	if checkCatalogue(side) != nil {
		return nil
	}
	entries := entriesIn(side)
	if second := side[catalogueSize:]; len(second) >= catalogueSize && string(second[:entrySize]) == watfordMark {
		entries = append(entries, entriesIn(second)...)
	}
	var files []File
	for _, e := range entries {
		name := make([]byte, entrySize)
		for i, c := range e.name {
			switch {
			case printable(c):
				name[i] = c & 0x7F
			case c == 0:
				name[i] = ' '
			default:
				name[i] = '?'
			}
		}
		start, end := min(e.start, len(side)), min(e.start+e.length, len(side))
		files = append(files, File{drive, name[7], strings.TrimSpace(string(name[:7])), e.address, e.length, side[start:end:end]})
	}
	return files
}

package bbc

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/load/media/dfs"
)

// A database begins with the offset of each table after the verbs, and then that of the dictionary's closing zero.
const (
	pointerCount = 10
	headerSize   = 2 * pointerCount
)

var errNoHeader = errors.New("the pointers with which a database begins are damaged")

// readDatabase decodes the tables, and changes nothing of their meaning.
func readDatabase(file dfs.File) (*gac.Database, gac.Damage, error) {
	ends, err := readHeader(file.Data)
	if err != nil {
		return nil, nil, err
	}
	body := file.Data[headerSize:]
	tablesEnd, dictionaryEnd := ends[pointerCount-2], ends[pointerCount-1]
	words, err := readDictionary(body[tablesEnd:dictionaryEnd])
	if err != nil {
		return nil, nil, err
	}
	image := spectrumLayout(body[:tablesEnd], ends, len(words))
	if len(image) > gac.MaxSize {
		return nil, nil, &gac.SizeError{Size: len(image), Limit: gac.MaxSize}
	}
	db, err := gac.Decode(image)
	var damage gac.Damage
	if err != nil && !errors.As(err, &damage) {
		return nil, nil, err
	}
	for i := range damage {
		damage[i].Address -= gac.TablesAddress - headerSize
	}
	words.spellAll(db)
	return db, damage, nil
}

// readHeader returns where each table ends. Every table but the dictionary has at least its two closing zeros.
func readHeader(data []byte) (ends [pointerCount]int, err error) {
	if len(data) <= headerSize {
		return ends, errNoHeader
	}
	least := 2
	for i := range ends {
		ends[i] = int(binary.LittleEndian.Uint16(data[2*i:]))
		if ends[i] < least {
			return ends, errNoHeader
		}
		least = ends[i] + 1
	}
	// Copying from tape can pad a file, but a run of ascending numbers alone is no database.
	size := headerSize + ends[pointerCount-1] + 1
	verbsEnd := headerSize + ends[0]
	switch {
	case size == len(data):
		return ends, nil
	case verbsEnd > len(data) || ends[0]%3 != 2 || data[verbsEnd-2] != 0 || data[verbsEnd-1] != 0:
		return ends, errNoHeader
	case size > len(data):
		return ends, fmt.Errorf("it has %d bytes, and its database needs %d", len(data), size)
	}
	return ends, nil
}

// spectrumLayout puts the tables where the Spectrum's decoder looks for them, since the records are alike. The BBC
// stores and prints words otherwise, so the dictionary is only a placeholder of the right length.
func spectrumLayout(tables []byte, ends [pointerCount]int, words int) []byte {
	const placeholder = "\x01\xC1"
	noPictures := []byte{0, 0}
	image := make([]byte, gac.HeaderSize)
	endTable := func(t gac.Table, offset int) {
		binary.LittleEndian.PutUint16(image[2*t:], uint16(gac.HeaderAddress+offset))
	}
	for t := range gac.TablePictures {
		endTable(t, gac.HeaderSize+ends[t])
	}
	image = append(append(image, tables...), noPictures...)
	endTable(gac.TablePictures, len(image))
	image = append(image, bytes.Repeat([]byte(placeholder), words)...)
	endTable(gac.TableDictionary, len(image))
	return image
}

// dictionary holds the words of which all texts are made.
type dictionary [][]byte

func readDictionary(data []byte) (dictionary, error) {
	var words dictionary
	for len(data) > 0 && data[0] != 0 {
		size := 1 + int(data[0])
		if size > len(data) {
			return nil, fmt.Errorf("word %d of its dictionary runs past the end", len(words))
		}
		words, data = append(words, unpack(data[1:size])), data[size:]
	}
	return words, nil
}

// unpack spells a word. A byte with its top bit set begins a pair that holds three letters, of five bits each.
func unpack(stored []byte) []byte {
	var word []byte
	for len(stored) > 0 {
		if stored[0] < 0x80 || len(stored) == 1 {
			word, stored = append(word, stored[0]&0x7F), stored[1:]
			continue
		}
		letters := binary.BigEndian.Uint16(stored)
		for _, shift := range [...]int{10, 5, 0} {
			word = append(word, '@'+byte(letters>>shift&0x1F))
		}
		stored = stored[2:]
	}
	return bytes.ReplaceAll(word, []byte{0}, nil) // a zero prints nothing, and the Spectrum cannot store one
}

// spellAll gives every record its text.
func (d dictionary) spellAll(db *gac.Database) {
	for _, vocabulary := range [][]gac.Word{db.Verbs, db.Nouns, db.Adverbs} {
		for i, w := range vocabulary {
			vocabulary[i].Text = string(d.word(binary.LittleEndian.Uint16(w.Stored)))
		}
	}
	for i, o := range db.Objects {
		db.Objects[i].Text = d.spell(o.Stored)
	}
	for i, r := range db.Rooms {
		db.Rooms[i].Text = d.spell(r.Stored)
	}
	for i, m := range db.Messages {
		db.Messages[i].Text = d.spell(m.Stored)
	}
}

// word returns nil for one that is missing, which the decoder has reported.
func (d dictionary) word(code uint16) []byte {
	if index := int(code % gac.MaxTokens); index < len(d) {
		return d[index]
	}
	return nil
}

// The top two bits of each code in a text.
const (
	modeCapitalised = iota
	modeLower
	modeAsStored
	modeRepeat
)

// spell decodes a text. Unlike the Spectrum, the BBC capitalises the first letter of a word even after a quote.
func (d dictionary) spell(coded []byte) string {
	var text []byte
	for ; len(coded) >= 2 && len(text) < gac.MaxText; coded = coded[2:] {
		code := binary.LittleEndian.Uint16(coded)
		mode, punctuation, repeat := code>>14, gac.Signature[code>>11&7], 1
		word := d.word(code)
		if mode == modeRepeat {
			word, repeat = nil, int(byte(code)-1)+1
		}
		for _, c := range word {
			if c >= 'A' && mode == modeLower {
				c |= 'a' - 'A'
			} else if c >= 'A' && mode == modeCapitalised {
				mode = modeLower
			}
			text = append(text, c)
		}
		if punctuation == 0 {
			break
		}
		text = append(text, bytes.Repeat([]byte{punctuation}, repeat)...)
	}
	return string(text[:min(len(text), gac.MaxText)])
}

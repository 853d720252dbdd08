// Package pok reads .pok files, which list the POKEs of named cheats.
package pok

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/base/plaintext"
)

const (
	// Ask is the Value that leaves the value to the user.
	Ask = 256
	// AnyBank is the Bank that means whatever is paged in, as on a 48K.
	AnyBank = 8
)

// Trainer is one cheat.
type Trainer struct {
	Name  string `json:"name"`
	Pokes []Poke `json:"pokes"`
}

// Check refuses a trainer that pokes memory that a 48K Spectrum does not have.
func (t Trainer) Check() error {
	// The banks that a 128K machine has paged in when it acts as a 48K, from address 4000.
	banks := [...]uint8{5, 2, 0}
	for _, p := range t.Pokes {
		if p.Address < memmap.RAM || p.Bank&AnyBank == 0 && p.Bank != banks[p.Address/memmap.RAM-1] {
			return fmt.Errorf("%s: a 48K Spectrum has no memory at %d in bank %d", plaintext.Printable(t.Name), p.Address, p.Bank)
		}
	}
	return nil
}

// Poke is one change to memory.
type Poke struct {
	Bank    uint8  `json:"bank"`
	Address uint16 `json:"address"`
	// Value is a byte, or Ask.
	Value uint16 `json:"value"`
	// Original is the byte that was there, or 0 if that is not known.
	Original uint8 `json:"original"`
}

var endLine = regexp.MustCompile(`[\r\n][ \t]*[Yy]`)

// Trim drops what follows the Y of a file's last line. That may be padding from a disk sector, and so not text.
func Trim(data []byte) []byte {
	if place := endLine.FindIndex(data); place != nil {
		return data[:place[1]]
	}
	return data
}

// Parse reads text that plaintext.Decode has cleaned. A line is N and a name; M, or Z for a trainer's last,
// and then bank, address, value and original value; or Y, which ends the file whatever follows it.
func Parse(text string) ([]Trainer, error) {
	var trainers []Trainer
	unfinished, number := false, 0
	for line := range strings.Lines(text) {
		number++
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		code, rest := strings.ToUpper(line[:1]), strings.TrimSpace(line[1:])
		if code == "Y" {
			unfinished = false
			break
		}
		switch {
		case code == "N":
			trainers = append(trainers, Trainer{Name: rest})
		case code != "M" && code != "Z":
			return nil, fmt.Errorf("line %d: a line of a POK file starts with N, M, Z or Y", number)
		case len(trainers) == 0:
			return nil, fmt.Errorf("line %d: a POKE comes before any name", number)
		default:
			poke, err := parsePoke(rest)
			if err != nil {
				return nil, fmt.Errorf("line %d: %w", number, err)
			}
			last := &trainers[len(trainers)-1]
			last.Pokes, unfinished = append(last.Pokes, poke), code == "M"
		}
	}
	if unfinished {
		return nil, fmt.Errorf("line %d: the POK file is truncated: M promises another POKE", number)
	}
	for _, t := range trainers {
		if len(t.Pokes) > 0 {
			return trainers, nil
		}
	}
	return nil, errors.New("the POK file has no POKEs")
}

func parsePoke(text string) (Poke, error) {
	fields := strings.Fields(text)
	if len(fields) < 3 || len(fields) > 4 {
		return Poke{}, errors.New("a POKE has a bank, an address, a value and the original value")
	}
	var n [4]int
	for i, field := range fields {
		var err error
		if n[i], err = plaintext.Number(field, 0, [4]int{15, 0xFFFF, Ask, 0xFF}[i]); err != nil {
			return Poke{}, err
		}
	}
	return Poke{Bank: uint8(min(n[0], AnyBank)), Address: uint16(n[1]), Value: uint16(n[2]), Original: uint8(n[3])}, nil
}

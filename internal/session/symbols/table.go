// Package symbols names addresses: from an assembler's symbol file, and those of the ROM and the system variables.
package symbols

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/roms"
)

// Symbol is one line of a symbol file.
type Symbol struct {
	Name  string
	Value int
	// Constant and Local are set only if the file says so, as z88dk's do.
	Constant, Local bool
}

// Table holds the symbols of some files. The zero value has none.
type Table struct {
	all []Symbol
	// bySpelling and byUpperCase hold the symbols that a name may mean: public ones, if there are any.
	bySpelling, byUpperCase map[string][]Symbol
	byAddress               map[uint16]Symbol
}

func (t *Table) add(s Symbol) {
	if t.all == nil {
		t.bySpelling = map[string][]Symbol{}
		t.byUpperCase = map[string][]Symbol{}
		t.byAddress = map[uint16]Symbol{}
	}
	t.all = append(t.all, s)
	addMeaning(t.bySpelling, s.Name, s)
	addMeaning(t.byUpperCase, strings.ToUpper(s.Name), s)
	if s.Constant || s.Value < 0 || s.Value > math.MaxUint16 {
		return
	}
	if other, taken := t.byAddress[uint16(s.Value)]; !taken || s.obscurity() < other.obscurity() {
		t.byAddress[uint16(s.Value)] = s
	}
}

// addMeaning keeps two different values at most, which is enough to know that a name is ambiguous.
func addMeaning(index map[string][]Symbol, name string, s Symbol) {
	switch known := index[name]; {
	case len(known) == 0, known[0].Local && !s.Local:
		index[name] = []Symbol{s}
	case len(known) == 1 && known[0].Local == s.Local && known[0].Value != s.Value:
		index[name] = append(known, s)
	}
}

// obscurity chooses between the names of one address. It is higher for a local label, and for one that a tool made up.
func (s Symbol) obscurity() int {
	rank := strings.Count(s.Name, ".")
	if s.Local {
		rank++
	}
	if game.IsDigit(s.Name[0]) || strings.HasPrefix(s.Name, "__") {
		rank += MaxName
	}
	return rank
}

// All lists the files' symbols, in their order.
func (t *Table) All() []Symbol { return t.all }

// Spells reports whether a file has a name in just that letter case.
func (t *Table) Spells(name string) bool { return len(t.bySpelling[name]) > 0 }

// Has reports whether a file has a name in any letter case.
func (t *Table) Has(name string) bool { return len(t.byUpperCase[strings.ToUpper(name)]) > 0 }

// ErrUnknown says that a name is in no file, and is not a standard one.
var ErrUnknown = errors.New("there is no label")

// Lookup returns the value of a name: a file's as it is spelt, else a file's in any letter case, else a standard one.
func (t *Table) Lookup(name string) (int, error) {
	meanings := t.bySpelling[name]
	if meanings == nil {
		meanings = t.byUpperCase[strings.ToUpper(name)]
	}
	switch len(meanings) {
	case 0:
		if address, ok := standard[strings.ToUpper(name)]; ok {
			return int(address), nil
		}
		return 0, fmt.Errorf("%w %.40q", ErrUnknown, name)
	case 1:
		return meanings[0].Value, nil
	}
	first, second := meanings[0], meanings[1]
	return 0, fmt.Errorf("%.40q could be %s at 0x%04X or %s at 0x%04X", name, first.Name, first.Value, second.Name, second.Value)
}

// Names lists every name that Lookup knows, the files' first.
func (t *Table) Names() []string {
	return append(slices.Sorted(maps.Keys(t.bySpelling)), slices.Sorted(maps.Keys(standard))...)
}

// NameAt returns a file's name for an address, or "". Most files do not tell a constant from a label, so a value
// within the ROM counts as an address only if the ROM may be the user's own.
func (t *Table) NameAt(rom roms.Kind, address uint16) string {
	if address < memmap.RAM && rom != roms.Other {
		return ""
	}
	return t.byAddress[address].Name
}

// madeUpLabel matches the labels that a tool makes: pasmo and sjasmplus for macros, and z88dk's compilers for jumps.
var madeUpLabel = regexp.MustCompile(`^\d|>|^l_\w+_\d{5}$|^i_\d+$`)

// IsInner reports whether a label marks a place inside a routine: .loop, draw.loop beside draw, or one that a tool made.
func (t *Table) IsInner(name string) bool {
	dot := strings.LastIndex(name, ".")
	return dot == 0 || dot > 0 && t.Spells(name[:dot]) || madeUpLabel.MatchString(name)
}

// Value reads a number, a label, or a label plus or minus a number. A label in double quotes is never a number.
func (t *Table) Value(text string, low, high int) (int, error) {
	if text == "" || strings.ContainsAny(text[:1], "0123456789$#%'-") {
		return plaintext.AssemblerNumber(text, low, high)
	}
	name, offset := text, 0
	if i := strings.IndexAny(text, "+-"); i > 0 {
		var err error
		name = text[:i]
		offset, err = plaintext.AssemblerNumber(strings.TrimPrefix(text[i:], "+"), -math.MaxUint16, math.MaxUint16)
		if err != nil {
			return 0, err
		}
	}
	value, err := t.Lookup(strings.Trim(name, `"`))
	if errors.Is(err, ErrUnknown) {
		if n, notNumber := plaintext.AssemblerNumber(text, low, high); notNumber == nil {
			return n, nil
		}
		return 0, fmt.Errorf("%w%s", err, Hint(name, t.Names()))
	}
	value += offset
	if err == nil && (value < low || value > high) {
		err = fmt.Errorf("%.40s is %d, which is out of range (%d to %d)", text, value, low, high)
	}
	return value, err
}

// Hint says what may have been meant by a name that is not among the known ones. It starts with a colon, or is empty.
func Hint(name string, known []string) string {
	digits, suffixed := strings.CutSuffix(strings.ToLower(name), "h")
	if strings.Trim(digits, "0123456789abcdef") == "" && (len(digits) == 4 || suffixed && len(digits) == 2) {
		return ": a hexadecimal number starts with 0x, $ or #"
	}
	return game.Suggest(name, known)
}

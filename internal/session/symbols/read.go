package symbols

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/zxgac/zxgac/internal/base/plaintext"
)

// Limits of a table.
const (
	MaxSymbols = 200_000
	// MaxName is in bytes.
	MaxName = 1024
)

// definition matches a line, less its comment, in any of these forms:
//
//	start		EQU 08000H                      pasmo
//	main.loop: EQU 0x00008006                   sjasmplus, with --sym or --exp
//	_main = $8000 ; addr, public, , main, ...   z88dk's .map and .sym
//	DEFC _main = $8000                          z88dk's .def
var definition = regexp.MustCompile(`(?i)^(?:defc\s+)?([^\s="]+?):?(?:\s+(?:equ|defl)\s+|\s*=\s*)(\S+)$`)

// declaration matches the line that comes before each definition in some of z88dk's .def files.
var declaration = regexp.MustCompile(`(?i)^public\s+\S+$`)

// debugRecord matches what z88dk adds with -debug: source lines and C types, written as symbols.
var debugRecord = regexp.MustCompile(`^__(C_LINE|ASM_LINE|CDBINFO)_`)

// wideNegative matches a negative constant as z88dk writes it on a 64-bit computer.
var wideNegative = regexp.MustCompile(`(?i)^\$F{8}([89A-F][0-9A-F]{7})$`)

// Open reads some symbol files into one table.
func Open(readText func(path string) (string, error), paths ...string) (*Table, error) {
	t := new(Table)
	for _, path := range paths {
		text, err := readText(path)
		if err != nil {
			return nil, err
		}
		if err := t.Read(path, text); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// Read adds the symbols in the text of a file, or none of them if it returns an error.
func (t *Table) Read(name, text string) error {
	name = plaintext.Printable(name)
	var found []Symbol
	number := 0
	for line := range strings.Lines(text) {
		number++
		code, comment, _ := strings.Cut(line, ";")
		code = strings.TrimSpace(code)
		if code == "" || debugRecord.MatchString(code) || declaration.MatchString(code) && !definition.MatchString(code) {
			continue
		}
		s, err := readSymbol(code, comment)
		if len(t.all)+len(found) == MaxSymbols {
			err = fmt.Errorf("there may be no more than %d symbols", MaxSymbols)
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", name, number, err)
		}
		found = append(found, s)
	}
	if len(found) == 0 {
		return fmt.Errorf("%s: it has no symbols", name)
	}
	for _, s := range found {
		t.add(s)
	}
	return nil
}

func readSymbol(code, comment string) (Symbol, error) {
	const longestValue = 40
	parts := definition.FindStringSubmatch(code)
	if parts == nil || len(parts[2]) > longestValue {
		return Symbol{}, fmt.Errorf("expected NAME EQU VALUE or NAME = VALUE, not %.40q", code)
	}
	s := Symbol{Name: parts[1]}
	switch {
	case len(s.Name) > MaxName:
		return s, fmt.Errorf("a name may be no longer than %d bytes", MaxName)
	case plaintext.Printable(s.Name) != s.Name:
		return s, errors.New("the name has a control code in it")
	}
	number := wideNegative.ReplaceAllString(parts[2], "0x$1")
	value, err := plaintext.AssemblerNumber(number, math.MinInt32, min(math.MaxUint32, math.MaxInt))
	// The assemblers work in 32 bits, and write -1 as FFFFFFFF.
	s.Value = int(int32(value))

	kind, rest, _ := strings.Cut(comment, ",")
	scope, _, _ := strings.Cut(rest, ",")
	s.Constant = strings.TrimSpace(kind) == "const"
	s.Local = strings.TrimSpace(scope) == "local"
	return s, err
}

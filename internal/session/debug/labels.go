package debug

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/session/symbols"
	"github.com/zxgac/zxgac/z80"
)

const maxLabels = 10_000

// labels gives the user's own labels and the engine's, by their names in lower case.
func (d *Debugger) labels() map[string]uint16 {
	all := map[string]uint16{}
	for address, name := range d.engineLabels {
		all[name] = address
	}
	maps.Copy(all, d.ownLabels)
	return all
}

// labelValue looks among the user's own labels, the symbol files, the engine's labels and the standard names, in turn.
func (d *Debugger) labelValue(name string) (expression, error) {
	lower := strings.ToLower(name)
	_, own := d.ownLabels[lower]
	labels := d.labels()
	if address, ok := labels[lower]; ok && (own || !d.symbols.Has(name)) {
		return constant(int64(address)), nil
	}
	value, err := d.symbols.Lookup(name)
	if !errors.Is(err, symbols.ErrUnknown) {
		return constant(int64(value)), err
	}
	if n, err := plaintext.AssemblerNumber(name, 0, memorySize-1); err == nil {
		return constant(int64(n)), nil
	}
	known := slices.Concat(slices.Sorted(maps.Keys(labels)), slices.Sorted(maps.Keys(variables)), d.symbols.Names())
	return nil, fmt.Errorf("there is no register or label %.40q%s", name, symbols.Hint(name, known))
}

// programLabel is label without the standard names.
func (d *Debugger) programLabel(address uint16) string {
	return cmp.Or(d.ownNames[address], d.symbols.NameAt(d.started.ROM.Kind, address), d.engineLabels[address])
}

func (d *Debugger) label(address uint16) string {
	return cmp.Or(d.programLabel(address), symbols.StandardName(d.started.ROM.Kind, address))
}

// labelled gives an address with the label that it has, or that it is just after.
func (d *Debugger) labelled(address uint16) string {
	const farthest = 48
	if label := d.label(address); label != "" {
		return fmt.Sprintf("0x%04X (%s)", address, label)
	}
	for offset := uint16(1); offset <= min(address, farthest); offset++ {
		if label := d.programLabel(address - offset); label != "" {
			return fmt.Sprintf("0x%04X (%s+%d)", address, label, offset)
		}
	}
	return fmt.Sprintf("0x%04X", address)
}

// instructionText has a label in place of an operand that has one.
func (d *Debugger) instructionText(memory *[memorySize]byte, address uint16) string {
	in := z80.Disassemble(memory, address)
	label := d.label(in.Word)
	if in.Word < memmap.RAM && strings.HasPrefix(in.Text, "LD") {
		// LD BC,0x0008 is more likely to load a count than the address of a routine in the ROM.
		label = d.programLabel(in.Word)
	}
	if in.HasWord && label != "" {
		return strings.Replace(in.Text, fmt.Sprintf("0x%04X", in.Word), label, 1)
	}
	return in.Text
}

var labelName = regexp.MustCompile(`^[a-z_.?@][a-z0-9_.?@]{0,63}$`)

func (d *Debugger) addLabel(argument string) error {
	name, text := cutAssignment(argument)
	switch _, taken := variables[name]; {
	case !labelName.MatchString(name):
		return errors.New("it needs a name of up to 64 letters, digits and _ . ? @, and then an address")
	case taken || spellings[name] != "":
		return fmt.Errorf("%s already means something in an expression", name)
	case len(d.ownLabels) == maxLabels:
		return fmt.Errorf("there may be no more than %d labels", maxLabels)
	}
	address, err := d.address(cmp.Or(text, fmt.Sprint(d.m.PC())))
	if err != nil {
		return err
	}
	if old := d.ownLabels[name]; d.ownNames[old] == name {
		delete(d.ownNames, old)
	}
	d.ownLabels[name], d.ownNames[address] = address, name
	return nil
}

// listLabels leaves the standard names out unless it is asked for some text, since there are many.
func (d *Debugger) listLabels(part string) error {
	list := slices.Clone(d.symbols.All())
	labels := d.labels()
	if part != "" {
		maps.Copy(labels, symbols.Standard())
	}
	for name, address := range labels {
		list = append(list, symbols.Symbol{Name: name, Value: int(address)})
	}
	list = slices.DeleteFunc(list, func(s symbols.Symbol) bool {
		return !strings.Contains(strings.ToLower(s.Name), strings.ToLower(part))
	})
	if len(list) == 0 {
		d.printf("There are none.\n")
	}
	slices.SortFunc(list, func(a, b symbols.Symbol) int {
		return cmp.Or(cmp.Compare(a.Value, b.Value), cmp.Compare(a.Name, b.Name))
	})
	for _, s := range slices.Compact(list) {
		d.printf("0x%04X  %s\n", uint32(s.Value), s.Name)
	}
	return nil
}

// readSymbols replaces the symbols, so that a program can be built and loaded again.
func (d *Debugger) readSymbols(path string) error {
	if path == "" {
		return errors.New("it needs a file name")
	}
	table, err := symbols.Open(d.runner.Files.ReadText, path)
	if err != nil {
		return err
	}
	d.symbols = table
	d.printf("Read %s.\n", plaintext.Count(len(table.All()), "symbol"))
	return nil
}

package steps

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/load/media/pok"
)

// word ends at a space, or at the comma that BASIC's POKE has, unless that is a character in quotes.
var word = regexp.MustCompile(`'[ ,]'|[^\s\pZ,]+`)

func words(argument string) []string { return word.FindAllString(argument, -1) }

func (p Parser) parsePoke(argument string) (action, error) {
	fields := words(argument)
	if len(fields) < 2 {
		return nil, errors.New("it needs an address and a value")
	}
	address, err := p.Symbols.Value(fields[0], 0, 0x10000-len(fields[1:]))
	if err != nil {
		return nil, err
	}
	var values []byte
	for _, field := range fields[1:] {
		value, err := p.Symbols.Value(field, 0, 0xff)
		if err != nil {
			return nil, err
		}
		values = append(values, byte(value))
	}
	return func(r *Runner) error { return r.poke(uint16(address), values...) }, nil
}

// parseLoad reads `FILE ADDRESS`. The file is read when the step runs, since an earlier one may write it.
func (p Parser) parseLoad(argument string) (action, error) {
	space := strings.LastIndexFunc(argument, unicode.IsSpace)
	if space < 0 {
		return nil, errors.New("it needs a file and then an address")
	}
	path := strings.TrimSpace(argument[:space])
	p.Files.ExpectInput(path)
	address, err := p.Symbols.Value(strings.TrimSpace(argument[space:]), memmap.RAM, 0xffff)
	return func(r *Runner) error { return r.load(path, address) }, err
}

func (r *Runner) load(path string, address int) error {
	data, err := r.Files.ReadBytes(path)
	end := len(r.machine.Memory())
	if r.machine.Options().Only16K {
		end = memmap.UpperRAM
	}
	switch {
	case err != nil:
		return err
	case len(data) == 0:
		return files.Named(path, errors.New("the file is empty"))
	case address+len(data) > end:
		return files.Named(path, fmt.Errorf("it has %s, and from 0x%04X there is RAM for %d",
			plaintext.Count(len(data), "byte"), address, max(end-address, 0)))
	}
	return r.poke(uint16(address), data...)
}

func (r *Runner) poke(address uint16, values ...byte) error {
	for i, value := range values {
		if !r.machine.Poke(address+uint16(i), value) {
			return fmt.Errorf("there is no RAM at address %d", address+uint16(i))
		}
	}
	return nil
}

func (p Parser) parsePeek(argument string) (action, error) {
	fields := words(argument)
	if len(fields) == 1 {
		fields = append(fields, "1")
	}
	if len(fields) != 2 {
		return nil, errors.New("it needs an address, and may have a count")
	}
	address, err := p.Symbols.Value(fields[0], 0, 0xffff)
	if err != nil {
		return nil, err
	}
	count, err := p.Symbols.Value(fields[1], 1, 0x10000-address)
	return func(r *Runner) error {
		r.Bar.Clear()
		list := fmt.Sprintf("%d", r.machine.Memory()[address:address+count])
		_, err := fmt.Fprintln(r.Out, strings.Trim(list, "[]"))
		return err
	}, err
}

// parsePokes reads `N FILE` or `N=VALUE FILE`: one cheat of a .pok file, with the value that it asks for.
func parsePokes(argument string) (action, error) {
	choice, path, _ := strings.Cut(strings.ReplaceAll(argument, "\t", " "), " ")
	path = strings.TrimSpace(path)
	if path == "" {
		return nil, errors.New("it needs a cheat's number and a .pok file, which `zxgac info` lists")
	}
	numberText, valueText, hasValue := strings.Cut(choice, "=")
	number, err := plaintext.Number(numberText, 1, 0xffff)
	asked := pok.Ask
	if err == nil && hasValue {
		asked, err = plaintext.AssemblerNumber(valueText, 0, 0xff)
	}
	return func(r *Runner) error { return r.cheat(path, number, asked) }, err
}

func (r *Runner) cheat(path string, number, asked int) error {
	file, err := r.Files.Open(r.ctx, path)
	switch {
	case err != nil:
		return err
	case file.Kind != media.Pokes:
		return file.WrongKind("a .pok file")
	case number > len(file.Pokes):
		return fmt.Errorf("%s: it has only %d cheats", plaintext.Printable(file.Name), len(file.Pokes))
	}
	trainer := file.Pokes[number-1]
	if err := trainer.Check(); err != nil {
		return files.Named(file.Name, err)
	}
	for _, poke := range trainer.Pokes {
		value := int(poke.Value)
		if value == pok.Ask {
			value = asked
		}
		if value == pok.Ask {
			return fmt.Errorf("%s: cheat %d asks for a value: write %[2]d=VALUE", plaintext.Printable(file.Name), number)
		}
		if err := r.poke(poke.Address, byte(value)); err != nil {
			return files.Named(file.Name, err)
		}
	}
	return nil
}

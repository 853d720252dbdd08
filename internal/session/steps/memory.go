package steps

import (
	"errors"
	"fmt"
	"strings"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/load/media/pok"
)

// words splits at spaces, and at the comma that BASIC's POKE has.
func words(argument string) []string { return strings.Fields(strings.ReplaceAll(argument, ",", " ")) }

func parsePoke(argument string) (action, error) {
	fields := words(argument)
	if len(fields) < 2 {
		return nil, errors.New("it needs an address and a value")
	}
	address, err := plaintext.Number(fields[0], 0, 0x10000-len(fields[1:]))
	if err != nil {
		return nil, err
	}
	var values []byte
	for _, field := range fields[1:] {
		value, err := plaintext.Number(field, 0, 0xff)
		if err != nil {
			return nil, err
		}
		values = append(values, byte(value))
	}
	return func(r *Runner) error { return r.poke(uint16(address), values...) }, nil
}

func (r *Runner) poke(address uint16, values ...byte) error {
	for i, value := range values {
		if !r.machine.Poke(address+uint16(i), value) {
			return fmt.Errorf("there is no RAM at address %d", address+uint16(i))
		}
	}
	return nil
}

func parsePeek(argument string) (action, error) {
	fields := words(argument)
	if len(fields) == 1 {
		fields = append(fields, "1")
	}
	if len(fields) != 2 {
		return nil, errors.New("it needs an address, and may have a count")
	}
	address, err := plaintext.Number(fields[0], 0, 0xffff)
	if err != nil {
		return nil, err
	}
	count, err := plaintext.Number(fields[1], 1, 0x10000-address)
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
		asked, err = plaintext.Number(valueText, 0, 0xff)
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

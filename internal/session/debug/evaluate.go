package debug

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/session"
	"github.com/zxgac/zxgac/internal/session/steps"
)

func (d *Debugger) compile(text string) (expression, error) {
	e, err := compileOne(d, d.symbols, text)
	return e.whole, err
}

func (d *Debugger) evaluate(text string) (int64, error) {
	e, err := d.compile(text)
	if err != nil {
		return 0, err
	}
	return e(d.target)
}

// evaluateList works out no more than some number of expressions.
func (d *Debugger) evaluateList(text string, most int) ([]int64, error) {
	list, err := compileList(d, d.symbols, text)
	if err == nil && len(list) > most {
		err = fmt.Errorf("it takes no more than %s", plaintext.Count(most, "value"))
	}
	values := make([]int64, len(list))
	for i := 0; i < len(list) && err == nil; i++ {
		values[i], err = list[i].whole(d.target)
	}
	return values, err
}

func within(value, lowest, highest int64) error {
	if value < lowest || value > highest {
		return fmt.Errorf("%d is not from %d to %d", value, lowest, highest)
	}
	return nil
}

func (d *Debugger) address(text string) (uint16, error) {
	if text = strings.TrimSpace(text); d.symbols.Spells(text) && isName(text) {
		// Where only an address will do, a label is more likely than a register of the same name.
		text = `"` + text + `"`
	}
	value, err := d.evaluate(text)
	if err != nil {
		return 0, err
	}
	return uint16(value), within(value, 0, 0xFFFF)
}

func (d *Debugger) print(argument string) error {
	values, err := d.evaluateList(argument, maxTokens)
	if err != nil {
		return err
	}
	for _, value := range values {
		if value < 0 {
			d.printf("%d\n", value)
		} else {
			d.printf("%d  0x%02X\n", value, value)
		}
	}
	return nil
}

func (d *Debugger) assert(argument string) error {
	e, err := compileOne(d, d.symbols, argument)
	if err != nil {
		return err
	}
	if value, err := e.whole(d.target); err != nil || value != 0 {
		return err
	}
	detail := ""
	if e.sides != nil {
		// The whole has just been worked out, so neither side can fail.
		left, _ := e.sides[0](d.target)
		right, _ := e.sides[1](d.target)
		detail = fmt.Sprintf(": it compares %d with %d", left, right)
	}
	return steps.Unmet{Err: fmt.Errorf("%.200q is false%s", argument, detail)}
}

var assignment = regexp.MustCompile(`^([^ =]*) *=? *(.*)$`)

// cutAssignment reads `NAME VALUE` or `NAME = VALUE`.
func cutAssignment(text string) (name, value string) {
	parts := assignment.FindStringSubmatch(text)
	if parts == nil {
		return "", ""
	}
	return strings.ToLower(parts[1]), parts[2]
}

func (d *Debugger) set(argument string) error {
	name, text := cutAssignment(argument)
	if text == "" {
		return errors.New("it needs a name and a value: see help set")
	}
	if session.IsEditKeyword(name) {
		return d.setState(argument)
	}
	v := variables[name]
	if v.set == nil {
		return fmt.Errorf("%.40q cannot be set: see help set", name)
	}
	value, err := d.evaluate(text)
	if err != nil {
		return err
	}
	if err := within(value, 0, v.highest); err != nil {
		return err
	}
	v.set(d.target, value)
	d.edited()
	return nil
}

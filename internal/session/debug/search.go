package debug

import (
	"errors"
	"fmt"
	"strings"

	"github.com/zxgac/zxgac/internal/base/plaintext"
)

const (
	maxPatternBytes = 256
	maxShownMatches = 100
)

// patternByte matches a byte of memory in all but some bits.
type patternByte struct{ value, ignored byte }

func (d *Debugger) search(argument string) error {
	pattern, err := d.readPattern(argument)
	switch {
	case err != nil:
		return err
	case len(pattern) == 0:
		return errors.New("it needs something to look for: see help search")
	case len(pattern) > maxPatternBytes:
		return fmt.Errorf("it can look for no more than %d bytes", maxPatternBytes)
	}
	found := 0
	for address := range memorySize - len(pattern) + 1 {
		if !matches(d.m.Memory()[address:], pattern) {
			continue
		}
		found++
		if found <= maxShownMatches {
			d.printf("%s\n", d.labelled(uint16(address)))
		}
	}
	switch {
	case found == 0:
		d.printf("It is not in memory.\n")
	case found > maxShownMatches:
		d.printf("It is in %s too.\n", plaintext.Count(found-maxShownMatches, "more place"))
	}
	return nil
}

func matches(memory []byte, pattern []patternByte) bool {
	for i, p := range pattern {
		if memory[i]&^p.ignored != p.value {
			return false
		}
	}
	return true
}

// readPattern reads `[word] VALUE...`, where a value is an expression or text in double quotes.
func (d *Debugger) readPattern(argument string) (pattern []patternByte, err error) {
	size := 1
	if word, rest := cutWord(argument); word == "word" {
		size = 2
		argument = rest
	}
	parts := strings.Split(argument, `"`)
	if len(parts)%2 == 0 {
		return nil, errors.New(`the closing " is missing`)
	}
	for i, part := range parts {
		var more []patternByte
		if i%2 == 1 {
			more, err = textPattern(part)
		} else {
			more, err = d.valuePattern(strings.Trim(part, " ,"), size)
		}
		if err != nil {
			return nil, err
		}
		pattern = append(pattern, more...)
	}
	return pattern, nil
}

// textPattern ignores bit 7 of the last character, with which many programs mark the end of a string.
func textPattern(text string) (pattern []patternByte, err error) {
	for _, character := range plaintext.SpectrumCodes(text) {
		if character > 0x7F {
			return nil, fmt.Errorf("the Spectrum has no character %q", character)
		}
		pattern = append(pattern, patternByte{value: byte(character)})
	}
	if len(pattern) > 0 {
		pattern[len(pattern)-1].ignored = 0x80
	}
	return pattern, nil
}

func (d *Debugger) valuePattern(text string, size int) (pattern []patternByte, err error) {
	if text == "" {
		return nil, nil
	}
	values, err := d.evaluateList(text, maxPatternBytes)
	if err != nil {
		return nil, err
	}
	for _, value := range values {
		if err := within(value, 0, 1<<(8*size)-1); err != nil {
			return nil, err
		}
		for i := range size {
			pattern = append(pattern, patternByte{value: byte(value >> (8 * i))})
		}
	}
	return pattern, nil
}

package main

import (
	"strconv"

	"github.com/zxgac/zxgac/internal/base/plaintext"
)

// numberFlag is a command-line flag that is read by plaintext.AssemblerNumber. It meets pflag.Value.
type numberFlag struct {
	Value     *int
	Low, High int
}

// Set stores a number that is in range.
func (f numberFlag) Set(text string) error {
	n, err := plaintext.AssemblerNumber(text, f.Low, f.High)
	if err == nil {
		*f.Value = n
	}
	return err
}

func (f numberFlag) String() string { return strconv.Itoa(*f.Value) }

// Type names the flag's value in the help.
func (numberFlag) Type() string { return "int" }

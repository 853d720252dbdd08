// Package basic lists Sinclair BASIC programs as text. It shows what LIST hides, and reads on past damage.
package basic

import (
	"encoding/binary"
	"fmt"

	"github.com/zxgac/zxgac/internal/base/plaintext"
)

// Line is one line of a program.
type Line struct {
	Number int `json:"number"`
	// Text has no control codes. See [List].
	Text string `json:"text"`
	// Problem says how the line is damaged, if it is.
	Problem string `json:"problem,omitempty"`
}

const (
	// lineHead is the size of a line's number and length.
	lineHead = 4
	// From this line number up, the ROM takes the program to have ended.
	firstNonLine = 0x4000
	codeEnter    = 0x0D
)

// List reads a program, less its variables. It also says why it stopped, if that was before the end.
//
// What has no character is written after a backslash: \a to \u are user-defined graphics, \{INK 2} and the like are
// control codes, \{7} is any other code, and \{=5} is a number whose hidden value is not what its digits say.
func List(program []byte) (lines []Line, problem string) {
	for len(program) > 0 {
		if len(program) < lineHead || binary.BigEndian.Uint16(program) >= firstNonLine {
			return lines, fmt.Sprintf("the program ends with %s that cannot be a line", plaintext.Count(len(program), "byte"))
		}
		line := Line{Number: int(binary.BigEndian.Uint16(program))}
		length := int(binary.LittleEndian.Uint16(program[2:]))
		body := program[lineHead:min(lineHead+length, len(program))]
		program = program[lineHead+len(body):]
		ended := len(body) > 0 && body[len(body)-1] == codeEnter
		switch {
		case len(body) < length:
			line.Problem = fmt.Sprintf("its length is given as %d, and the program ends after %d", length, len(body))
		case !ended:
			line.Problem = "it does not end with ENTER"
		}
		if ended {
			body = body[:len(body)-1]
		}
		line.Text = spell(body)
		lines = append(lines, line)
	}
	return lines, ""
}

package script

import (
	"fmt"

	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/session/steps"
)

// Source is one step's text, or the name of a file of steps.
type Source struct {
	Text   string
	IsFile bool
}

// gather parses steps in the order given.
func gather(parser steps.Parser, sources []Source) ([]steps.Step, error) {
	var all []steps.Step
	for i, source := range sources {
		more, err := source.parse(parser, fmt.Sprintf("step %d", i+1))
		if err != nil {
			return nil, err
		}
		all = append(all, more...)
	}
	return all, nil
}

func (s Source) parse(parser steps.Parser, place string) ([]steps.Step, error) {
	if !s.IsFile {
		step, err := parser.ParseAt(place, s.Text)
		return []steps.Step{step}, err
	}
	text, err := parser.Files.ReadText(s.Text)
	if err != nil {
		return nil, err
	}
	return parser.ParseScript(plaintext.Printable(s.Text), text)
}

package script

import (
	"fmt"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/session/steps"
)

// Source is one step's text, or the name of a file of steps.
type Source struct {
	Text   string
	IsFile bool
}

// gather parses steps in the order given.
func gather(access steps.Files, sources []Source) ([]steps.Step, error) {
	var all []steps.Step
	for i, source := range sources {
		more, err := source.parse(access, fmt.Sprintf("step %d", i+1))
		if err != nil {
			return nil, err
		}
		all = append(all, more...)
	}
	return all, nil
}

func (s Source) parse(access steps.Files, place string) ([]steps.Step, error) {
	if !s.IsFile {
		step, err := steps.ParseAt(access, place, s.Text)
		return []steps.Step{step}, err
	}
	text, err := files.ReadText(disk.FS, s.Text)
	if err != nil {
		return nil, err
	}
	return steps.ParseScript(access, plaintext.Printable(s.Text), text)
}

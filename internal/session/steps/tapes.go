package steps

import (
	"errors"
	"fmt"
	"math"

	"github.com/zxgac/zxgac/internal/base/plaintext"
)

var errNoFile = errors.New("it needs a file name")

func parseTape(path string) (action, error) {
	if path == "" {
		return nil, errNoFile
	}
	return func(r *Runner) error {
		t, err := r.Files.OpenTape(r.ctx, path)
		if err != nil {
			return err
		}
		r.machine.Insert(t)
		return nil
	}, nil
}

func parseRecord(path string) (action, error) {
	return func(r *Runner) error { return r.Files.Record(path) }, nil
}

func parseSeek(argument string) (action, error) {
	block, err := plaintext.Number(argument, 1, math.MaxInt32)
	return func(r *Runner) error {
		t := r.machine.Deck().Tape
		if t == nil {
			return errors.New("there is no tape in the deck")
		}
		if block > len(t.Blocks) {
			return fmt.Errorf("the tape has only %d blocks", len(t.Blocks))
		}
		r.machine.Seek(block - 1)
		return nil
	}, err
}

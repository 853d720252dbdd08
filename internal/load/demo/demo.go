// Package demo opens the adventure that is built into zxgac.
package demo

import (
	"context"
	"fmt"

	"github.com/zxgac/zxgac/examples"
	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/source"
)

const mainFile = "sign-of-four/sign-of-four.adv"

// Open compiles the demo. Messages about it give its title in place of a file's name.
func Open(ctx context.Context, env load.Env, options gamefile.Options) (*gamefile.Game, error) {
	if options.Part > 1 {
		return nil, fmt.Errorf("the demo has no part %d", options.Part)
	}
	compiled, err := source.CompileFile(examples.FS, mainFile)
	if err != nil {
		return nil, err
	}
	compiled.Name = compiled.Title
	return gamefile.FromSource(ctx, env, compiled, options)
}

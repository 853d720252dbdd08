package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/tool/starter"
)

const nextSteps = `Started an adventure in %s:
  game.adv       the rooms, objects and rules: edit this
  game.test      its tests
  standard.adv   the usual verbs and messages
  game.numbers   written by zxgac: keep it with the source

In that folder:
  zxgac play game.adv                 plays it here (zxgac game.adv opens a window)
  zxgac test game.test                runs the tests
  zxgac build game.adv -o game.tap    makes a tape
`

func newNewCommand() *cobra.Command {
	var language string
	cmd := &cobra.Command{
		Use:     "new DIR",
		GroupID: groupTables,
		Short:   "Start an adventure, with a test",
		Long: `Writes a small adventure in DIR, with the standard verbs and messages and a passing test.
DIR is made if it is missing. No file is ever replaced. docs/tutorial.md goes on from here.`,
		Example: "  zxgac new lighthouse\n  zxgac new faro --language es",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			contents, err := starter.Files(language)
			if err != nil {
				return err
			}
			if err := writeNewFiles(args[0], contents); err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), nextSteps, plaintext.Printable(args[0]))
			return err
		},
	}
	cmd.Flags().StringVar(&language, "language", "en", "the `code` of the game's language: en or es")
	return cmd
}

// writeNewFiles makes dir if need be. It replaces no file, and leaves nothing behind if it fails.
func writeNewFiles(dir string, contents []starter.File) (err error) {
	var made []string
	defer func() {
		if err != nil {
			for _, name := range slices.Backward(made) {
				_ = os.Remove(name) // the first error is the one to report
			}
		}
	}()
	switch info, statErr := os.Stat(dir); {
	case statErr != nil:
		if err := os.Mkdir(dir, 0o777); err != nil {
			return files.Named(dir, err)
		}
		made = append(made, dir)
	case !info.IsDir():
		return files.Named(dir, errors.New("is a file, not a folder"))
	}
	for _, file := range contents {
		if name := filepath.Join(dir, file.Name); !disk.Missing(name) {
			return files.Named(name, errors.New("already exists, so nothing was written"))
		}
	}
	for _, file := range contents {
		name := filepath.Join(dir, file.Name)
		if err := disk.Write(name, file.Data); err != nil {
			return err
		}
		made = append(made, name)
	}
	return nil
}

package main

import (
	"fmt"

	"github.com/spf13/cobra"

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
	return &cobra.Command{
		Use:     "new DIR",
		GroupID: groupTables,
		Short:   "Start an adventure, with a test",
		Long: `Writes a small adventure in DIR, with the standard verbs and messages and a passing test.
DIR is made if it is missing. No file is ever replaced. docs/tutorial.md goes on from here.`,
		Example: "  zxgac new lighthouse",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := starter.Create(args[0]); err != nil {
				return err
			}
			_, err := fmt.Fprintf(cmd.OutOrStdout(), nextSteps, plaintext.Printable(args[0]))
			return err
		},
	}
}

package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zxgac/zxgac/internal/analysis/listing"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/ui/host"
)

func newDumpCommand() *cobra.Command {
	var format, output string
	var exact, names, state bool
	cmd := &cobra.Command{
		Use:     "dump FILE",
		GroupID: groupTables,
		Short:   "Write a game as source text, JSON, a web page or a file to translate",
		Long: `Write a game as source text that builds again, as JSON, as one web page, or as a
PO file for a translator, which every command then takes as a patch.
From a damaged game it writes what is readable, and names each broken record.
From a tape of saved positions it lists what they hold.`,
		Example: `  zxgac dump game.tzx -o game.adv
  zxgac dump game.tzx --names -o game.adv
  zxgac dump game.sna --exact -o game.adv
  zxgac dump game.sna -o game.html
  zxgac dump game.tzx -o es.po`,
		Args: cobra.ExactArgs(1),
	}
	flags := addGameFlags(cmd)
	cmd.Flags().StringVar(&format, "format", "", "source, json, html or po (default: by the output's extension, else source)")
	cmd.Flags().BoolVar(&exact, "exact", false, "keep whatever a byte-identical build needs")
	cmd.Flags().BoolVar(&names, "names", false, "write words and made-up names in place of numbers")
	cmd.Flags().BoolVar(&state, "state", false, "list the game in progress in a snapshot, and not its tables")
	cmd.Flags().StringVarP(&output, "output", "o", "", "write to this `file` and not to standard output")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		format = strings.ToLower(cmp.Or(format, formatsByExt[files.Ext(output)], "source"))
		if format != "source" && format != "json" && format != "html" && format != "po" {
			return fmt.Errorf("--format must be source, json, html or po, not %q", format)
		}
		if exact && format != "source" {
			return errors.New("--exact is only for source text")
		}
		if names && (state || format != "source" && format != "html") {
			return errors.New("--names is only for source text and the web page")
		}
		holdsState := format == "source" || format == "json"
		if state && !holdsState {
			return errors.New("--state is written in words or as JSON")
		}
		form := host.NoGame
		if format == "source" && !state {
			form = host.SourceForm
		}
		out, err := reserveText(cmd, args[0], output, form)
		if err != nil {
			return err
		}
		g, err := flags.open(cmd, args[0])
		if err == nil && state {
			return writeGame(cmd, out, func(w io.Writer) error { return g.WriteState(w, format == "json") })
		}
		if saved := (*gamefile.PositionsError)(nil); errors.As(err, &saved) && holdsState {
			return writeGame(cmd, out, func(w io.Writer) error { return gamefile.WritePositions(w, saved.Positions, format == "json") })
		} else if err != nil {
			return err
		}
		return writeGame(cmd, out, func(w io.Writer) error {
			switch format {
			case "json":
				return listing.JSON(w, g.Game, g.Damage)
			case "po":
				return g.WritePO(w)
			case "html":
				return listing.HTML(cmd.Context(), w, g.Game, g.Damage)
			}
			return g.WriteSource(w, source.Options{Exact: exact, Names: names})
		})
	}
	return cmd
}

var formatsByExt = map[string]string{".json": "json", ".html": "html", ".htm": "html", ".po": "po", ".pot": "po"}

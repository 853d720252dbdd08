package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/game/picture/picturefile"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/ui/host"
)

func newPicturesCommand() *cobra.Command {
	var dir, format string
	var names, watch bool
	cmd := &cobra.Command{
		Use:     "pictures FILE -o DIR",
		GroupID: groupTables,
		Short:   "Draw a game's pictures to files",
		Long: `Draw each picture N, exactly as the engine does, to DIR/N.png or DIR/N.scr.
A PNG is the picture's 256 by 128 pixels; an SCR is the Spectrum's whole screen.
For a BBC Micro disc, a PNG is the BBC's own picture, and an SCR the nearest for the Spectrum.`,
		Example: `  zxgac pictures game.tzx -o pictures
  zxgac pictures game.sna -o screens --format scr
  zxgac pictures game.adv -o pictures --names --watch`,
		Args: cobra.ExactArgs(1),
	}
	flags := addGameFlags(cmd)
	cmd.Flags().StringVarP(&dir, "output", "o", "", "the `folder` to write to, which is made if need be")
	cmd.Flags().StringVar(&format, "format", string(picturefile.PNG), "png or scr")
	cmd.Flags().BoolVar(&names, "names", false, "call each file by its picture's name in the source, if it has one")
	cmd.Flags().BoolVar(&watch, "watch", false, "draw again whenever the source or an image is saved, until Ctrl-C")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		kind := picturefile.Format(strings.ToLower(format))
		if kind != picturefile.PNG && kind != picturefile.SCR {
			return fmt.Errorf("--format must be png or scr, not %q", format)
		}
		if dir == "" {
			return errors.New("name a folder for the pictures with -o")
		}
		if !watch {
			g, err := flags.open(cmd, args[0])
			if err != nil {
				return err
			}
			return writePictures(cmd, g, dir, kind, names)
		}
		return host.Watch(cmd.Context(), args[0], flags.options(cmd), func(g *gamefile.Game, err error) {
			if err == nil {
				printWarnings(cmd, g.Problems())
				err = writePictures(cmd, g, dir, kind, names)
			}
			if err != nil {
				printWarnings(cmd, strings.Split(err.Error(), "\n"))
			}
			printWarnings(cmd, []string{"waiting for changes"})
		})
	}
	return cmd
}

func writePictures(cmd *cobra.Command, g *gamefile.Game, dir string, kind picturefile.Format, names bool) error {
	pathOf := func(number uint16) string {
		stem := strconv.Itoa(int(number))
		if names {
			stem = cmp.Or(g.Names.Name(gac.RefPicture, int(number)), stem)
		}
		return filepath.Join(dir, stem+"."+string(kind))
	}
	set := g.ExactPictures()
	if kind == picturefile.SCR {
		set = picture.NewSet(g.DB.Pictures)
		printWarnings(cmd, g.ImportWarnings())
	}
	if err := set.CheckTotal(); err != nil {
		return files.Named(g.Path, err)
	}
	if err := os.MkdirAll(disk.Spelling(dir), 0o777); err != nil {
		return files.Named(dir, err)
	}
	for _, number := range set.Numbers() {
		if err := disk.Reserve(pathOf(number), "-o"); err != nil {
			return err
		}
		if fault := set.Fault(number); fault != nil {
			printWarnings(cmd, []string{files.Named(g.Path, fmt.Errorf("%s is not complete: %w", filepath.Base(pathOf(number)), fault)).Error()})
		}
	}
	bar := host.NewBar(cmd.ErrOrStderr(), "Drawing")
	err := picturefile.WriteAll(cmd.Context(), set, pathOf, kind, disk.Write, bar.Set)
	if bar.Clear(); err == nil {
		fmt.Fprintf(cmd.OutOrStdout(), "Pictures written to %s: %d\n", plaintext.Printable(dir), len(set.Numbers()))
	}
	return err
}

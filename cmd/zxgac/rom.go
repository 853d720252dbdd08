package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/tool/romfetch"
	"github.com/zxgac/zxgac/roms"
)

func newROMCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "rom",
		GroupID: groupMachine,
		Short:   "Show which ROM is used and why, or install one",
		Long: `Show which ROM is used and why, or install one.

The ROM is the one that --rom names, else the one that $ZXGAC_ROM names, else the best
found in your settings folder and the places where Fuse keeps ROMs. Sinclair's is the best.`,
		Example: "  zxgac rom\n  zxgac rom list\n  zxgac rom add 48.rom\n  zxgac rom fetch",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return showROM(cmd) },
	}
	cmd.AddCommand(newROMListCommand(), newROMAddCommand(), newROMFetchCommand())
	return cmd
}

func newROMListCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "List the ROMs that were found, and the folders searched",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			out := cmd.OutOrStdout()
			fmt.Fprintln(out, "Searched:")
			for _, folder := range roms.Folders() {
				fmt.Fprintln(out, " ", plaintext.Printable(folder))
			}
			found := roms.Search()
			if len(found) > 0 {
				fmt.Fprintln(out, "Found, best first:")
			}
			for _, rom := range found {
				fmt.Fprintf(out, "  %-17s %s\n", rom.Kind, plaintext.Printable(rom.Path))
			}
			return showROM(cmd)
		},
	}
}

func newROMAddCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "add FILE",
		Short:   "Install a ROM in your settings folder",
		Example: "  zxgac rom add ~/Downloads/48.rom",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			rom, err := roms.Load(args[0])
			if err == nil {
				rom, err = roms.Install(rom)
			}
			if err == nil {
				reportInstalled(cmd, rom)
			}
			return err
		},
	}
}

func newROMFetchCommand() *cobra.Command {
	var address string
	cmd := &cobra.Command{
		Use:   "fetch",
		Short: "Download Sinclair's ROM, check its hash and install it",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			fmt.Fprintln(cmd.ErrOrStderr(), "Downloading", plaintext.Printable(address))
			rom, err := romfetch.Fetch(cmd.Context(), address)
			if err == nil {
				rom, err = roms.Install(rom)
			}
			if err == nil {
				reportInstalled(cmd, rom)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&address, "url", romfetch.SinclairURL, "the `address` to download from")
	return cmd
}

func reportInstalled(cmd *cobra.Command, rom roms.ROM) {
	out := cmd.OutOrStdout()
	fmt.Fprintf(out, "Installed %s as %s\n", rom.Kind, plaintext.Printable(rom.Path))
	if rom.Kind == roms.Sinclair {
		fmt.Fprintln(out, romfetch.Credit)
	}
	if used, err := roms.Find(romFlag(cmd)); err == nil && *used.Data != *rom.Data {
		printROM(out, used, romFlag(cmd))
	}
}

func showROM(cmd *cobra.Command) error {
	rom, err := roms.Find(romFlag(cmd))
	if err == nil {
		printROM(cmd.OutOrStdout(), rom, romFlag(cmd))
	}
	return err
}

func printROM(out io.Writer, rom roms.ROM, flag string) {
	fmt.Fprintf(out, "Using:   %s\n", rom.Kind)
	if rom.Path != "" {
		fmt.Fprintf(out, "File:    %s\n", plaintext.Printable(rom.Path))
	}
	fmt.Fprintf(out, "SHA-1:   %s\nBecause: %s\n", rom.SHA1(), rom.Reason)
	if forGames, err := roms.FindForGame(flag); err == nil && forGames.Kind != rom.Kind {
		fmt.Fprintf(out, "Games:   GAC games run on the %s\n", forGames.Kind)
	}
	if rom.Kind != roms.Sinclair {
		fmt.Fprintln(out, "\nSome programs, the GAC editor among them, need Sinclair's ROM.\nInstall it with `zxgac rom fetch` or `zxgac rom add FILE`.")
	}
}

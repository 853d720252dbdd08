package main

import "github.com/spf13/cobra"

func newWindowCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "zxgac",
		Short: "A ZX Spectrum 48K that understands the Graphic Adventure Creator",
	}
}

package main

import (
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
)

func TestCobraLetsExplorerStartTheWindow(t *testing.T) {
	newRoot()
	assert.Empty(t, cobra.MousetrapHelpText)
}

package workspace

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// The rest of this package is tested through the protocol, in package lsp.

func TestEveryWordOfTheLanguageHasHelp(t *testing.T) {
	for op := range gac.Op(gac.OpCount) {
		assert.Contains(t, strings.Fields(opcodeHelp[op].form), op.String())
	}
	for _, keyword := range syntax.Keywords() {
		assert.Contains(t, keywordHelp[keyword].form, keyword)
	}
	for _, command := range syntax.DrawNames() {
		assert.Contains(t, drawingHelp[command].form, command)
	}
}

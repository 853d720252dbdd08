package controller_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/ui/window/controllertest"
)

func TestAccentsAreTypedThroughTheMap(t *testing.T) {
	const game = `
verb MIRAR
noun ÁRBOL
noun STRASSE
room 1 "Un árbol."
  IF ( VERB MIRAR AND NOUN ÁRBOL AND NOUN STRASSE ) MESS "Verde." WAIT END
message 240 "Di: "
message 241 "No."
`
	for _, chars := range []string{"", "char \"Á\" \"[\"\nchar \"á\" \"{\"\n"} {
		path := filepath.Join(t.TempDir(), "game.adv")
		require.NoError(t, os.WriteFile(path, []byte(chars+game), 0o644))
		u := controllertest.Start(t, controllertest.Options(t, path))
		u.Sees("Di:")
		u.Says("¿mirar árbol straße", "Verde.")
	}
}

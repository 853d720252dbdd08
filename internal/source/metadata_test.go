package source_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source"
)

func TestMetadataSurvivesADump(t *testing.T) {
	g := compile(t, `room hall "A hall."
  IF (AT hall) WAIT END
Author "Zoë \"Z\" <Smith>"
blurb "One line,
  another."
  "A third."
ifid "0a1b2c3d-0000-4000-8000-00000000000f"
`)
	want := game.Metadata{
		Author: `Zoë "Z" <Smith>`, Blurb: "One line, another. A third.", IFID: "0A1B2C3D-0000-4000-8000-00000000000F",
	}
	assert.Equal(t, want, g.Metadata)
	assert.Equal(t, want, compile(t, dump(g)).Metadata)
	assert.Equal(t, want, g.Clone().Metadata)

	plain := g.Clone()
	plain.Metadata = game.Metadata{}
	assert.Empty(t, source.Diff(plain, g), "a tape holds no metadata, and is the same game as its source")
}

func TestMetadataKeywordsStayUsableAsNames(t *testing.T) {
	const text = `noun AUTHOR
marker ifid
message blurb "Read me."
room author "A study."
  IF (NOUN
    author AND AT
    author) MESS
    blurb SET
    ifid
  END
`
	renamed := strings.NewReplacer("author", "poet", "AUTHOR", "POET", "blurb", "note", "ifid", "seen").Replace(text)
	g := compile(t, text)
	assert.Equal(t, compile(t, renamed).DB.Local, g.DB.Local)
	assert.Equal(t, g.DB.Local, compile(t, dump(g)).DB.Local)
	assert.Zero(t, g.Metadata)
}

func TestMetadataErrors(t *testing.T) {
	for text, want := range map[string]string{
		`author Smith`:       "expected the author in quotes, not Smith",
		`ifid "short"`:       "an IFID is 8 to 63",
		`ifid "</script>xx"`: "an IFID is 8 to 63",
		`blurb "` + strings.Repeat("é", game.MaxBlurb+1) + `"`: "the blurb may have 2400 characters, and this has 2401",
	} {
		_, err := source.Compile(nil, "game.adv", text)
		require.ErrorContains(t, err, want)
	}
}

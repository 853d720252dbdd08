package lsp_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const libraryFile = `feature douse
verb DOUSE
low
  IF ( VERB DOUSE AND SET? lit ) RESE lit WAIT END
feature peer
low
  IF ( VERB LIGHT ) LOOK WAIT END
`

// withLibrary returns the cave with a library, of which it leaves out the first feature.
func withLibrary() map[string]string {
	files := cave()
	files["library.adv"] = libraryFile
	files["game.adv"] += "include \"library.adv\"\nwithout douse\n"
	return files
}

func TestFeaturesAreNames(t *testing.T) {
	files := withLibrary()
	e := start(t, files)
	e.open("game.adv")
	assert.Equal(t, []string{"library.adv:1 douse"}, e.places("textDocument/definition", e.at("game.adv", "without d|ouse")))
	assert.Contains(t, e.hover(e.at("library.adv", "feature d|ouse")), "The game is without it.")
	assert.Contains(t, e.hover(e.at("library.adv", "feature p|eer")), "The game has it.")

	changed, _ := e.rename(e.at("game.adv", "without d|ouse"), "dousing")
	assert.Equal(t, []string{"game.adv", "library.adv"}, slices.Sorted(maps.Keys(changed)))
	assert.Contains(t, changed["library.adv"], "feature dousing\nverb DOUSE")
	_, refusal := e.rename(e.at("game.adv", "without d|ouse"), "peer")
	assert.Contains(t, refusal, "peer is already declared")

	assert.Equal(t, []string{"douse", "peer"}, e.complete("game.adv", files["game.adv"]+"without |\n"))
}

func TestNamesAreFollowedIntoFeaturesThatAreLeftOut(t *testing.T) {
	e := start(t, withLibrary())
	e.open("game.adv")
	assert.Equal(t, []string{"game.adv:6 lit"}, e.places("textDocument/definition", e.at("library.adv", "RESE l|it")))
	assert.Equal(t, []string{"library.adv:2 DOUSE"}, e.places("textDocument/definition", e.at("library.adv", "VERB D|OUSE")))
	assert.Contains(t, e.hover(e.at("library.adv", "VERB D|OUSE")), "a feature that the game is without")

	for _, from := range [][2]string{{"game.adv", "marker l|it"}, {"tests/down.test", "marker l|it"}, {"library.adv", "RESE l|it"}} {
		changed, refusal := e.rename(e.at(from[0], from[1]), "shining")
		require.Empty(t, refusal)
		assert.Equal(t, strings.ReplaceAll(libraryFile, "lit", "shining"), changed["library.adv"])
	}
	_, refusal := e.rename(e.at("game.adv", "verb L|IGHT"), "DOUSE")
	assert.Contains(t, refusal, "DOUSE is already declared")

	// A game's own word, in place of the feature's, is another thing.
	e.set("game.adv", e.text("game.adv")+"verb DOUSE\n")
	changed, refusal := e.rename(e.at("game.adv", "verb D|OUSE"), "QUENCH")
	require.Empty(t, refusal)
	assert.NotContains(t, changed, "library.adv")
}

func TestAnOptionHasItsStatementsHelp(t *testing.T) {
	e := start(t, cave())
	e.open("game.adv")
	assert.Contains(t, e.hover(e.at("game.adv", "wei|ght 2")), "[weight N]")
}

func TestAnIncludeInAnotherLetterCaseIsExplained(t *testing.T) {
	for written, right := range map[string]string{"parts/Rooms.ADV": "rooms.adv", "PARTS/rooms.adv": "parts"} {
		e := start(t, cave())
		if _, err := os.Stat(filepath.Join(e.dir, written)); err == nil {
			t.Skip("this disk ignores letter case")
		}
		e.set("game.adv", strings.Replace(mainFile, "parts/rooms.adv", written, 1))
		assert.Contains(t, e.problems("game.adv")[0], "letter case matters here, so write "+right)
	}
}

func TestAFileThatIsIncludedThroughALink(t *testing.T) {
	files := cave()
	files["game.adv"] = strings.Replace(mainFile, "parts/rooms.adv", "link.adv", 1)
	e := start(t, files)
	if err := os.Symlink("parts/rooms.adv", filepath.Join(e.dir, "link.adv")); err != nil {
		t.Skip(err)
	}
	e.open("parts/rooms.adv")
	require.Empty(t, e.problems("parts/rooms.adv"))
	changed, _ := e.rename(e.at("parts/rooms.adv", "room cel|lar"), "crypt")
	assert.Equal(t, []string{"game.adv", "game.numbers", "parts/rooms.adv", "tests/down.test"}, slices.Sorted(maps.Keys(changed)))

	e.set("parts/rooms.adv", strings.Replace(roomsFile, "room cellar", "room celar", 1))
	assert.Len(t, e.problems("game.adv"), 1, "the game has the unsaved text")
	assert.Len(t, e.problems("parts/rooms.adv"), 1)
	e.open("link.adv")
	assert.Empty(t, e.problems("game.adv"), "the name that the game uses comes first")

	e.set("other.adv", `include "parts/rooms.adv"`)
	_, refusal := e.rename(e.at("game.adv", "start h|all"), "lobby")
	assert.Contains(t, refusal, "link.adv is also included as")
}

func TestAHugeFolderAboveHidesNoGame(t *testing.T) {
	e := start(t, map[string]string{"cave/src/game.adv": `include "../rooms.adv"`, "cave/rooms.adv": roomsFile, "empty": ""})
	for n := range 20_001 {
		if err := os.Link(filepath.Join(e.dir, "empty"), filepath.Join(e.dir, fmt.Sprint(n))); err != nil {
			t.Skip(err)
		}
	}
	e = startIn(t, filepath.Join(e.dir, "cave"))
	e.open("rooms.adv")
	var main struct{ URI string }
	e.ask("zxgac/mainFile", object{"uri": e.uri("rooms.adv")}, &main)
	assert.Equal(t, "src/game.adv", e.name(main.URI))
}

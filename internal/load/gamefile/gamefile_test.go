package gamefile_test

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/tape"
)

const cellar = "testdata/cellar.adv"

const longerMessage = `message 1 "A rather longer warning about the step, which nobody heeds."`

func open(tb testing.TB, path string, options host.Options) *gamefile.Game {
	tb.Helper()
	g, err := host.OpenGame(tb.Context(), path, options)
	require.NoError(tb, err)
	return g
}

func search(t *testing.T, path string, options host.Options) (*gamefile.Contents, error) {
	t.Helper()
	file, err := host.OpenFile(t.Context(), path, options)
	require.NoError(t, err)
	return gamefile.Search(t.Context(), options.Env(), file)
}

func patched(tb testing.TB, g *gamefile.Game, lines ...string) *gamefile.Game {
	tb.Helper()
	contents, err := g.Patched(tb.Context(), gamefile.Patch{Name: "-e", Text: strings.Join(lines, "\n")})
	require.NoError(tb, err)
	next, _, err := g.Apply(tb.Context(), contents)
	require.NoError(tb, err)
	return next
}

func save(t *testing.T, g *gamefile.Game, name string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, host.Rewrite(t.Context(), g, path, false, nil))
	return path
}

func writeTape(t *testing.T, blocks ...tape.Block) string {
	path := filepath.Join(t.TempDir(), "made.tzx")
	require.NoError(t, host.WriteTape(t.Context(), path, &tape.Tape{Blocks: blocks}))
	return path
}

func blocksOf(t *testing.T, path string) []tape.Block {
	loaded, err := host.OpenTape(t.Context(), path)
	require.NoError(t, err)
	return loaded.Blocks
}

func file(kind tape.FileType, address int, data []byte) []tape.Block {
	header := tape.Header{Type: kind, Name: "file", Length: uint16(len(data)), Param1: uint16(address), Param2: uint16(len(data))}
	return []tape.Block{header.Block(), tape.NewBlock(tape.FlagData, data)}
}

// standIn returns the test game in memory under an engine that only waits, and the address at which its tables end.
func standIn(tb testing.TB) (*gac.Memory, int) {
	var mem gac.Memory
	copy(mem[gac.SignatureAddress:], gac.Signature)
	copy(mem[gac.EntryAddress:], "\x18\xFE") // jr $
	report, err := gac.Patch(&mem, open(tb, cellar, host.Options{}).DB, gac.PatchOptions{})
	require.NoError(tb, err)
	return &mem, int(report.Header.End)
}

func standInSnapshot(t *testing.T, mem *gac.Memory) *gamefile.Game {
	s := &snapshot.Snapshot{}
	s.CPU.PC, s.CPU.SP = gac.EntryAddress, 0x5DBF
	copy(s.RAM[:], mem[0x4000:])
	g, err := gamefile.FromSnapshot("memory", s)
	require.NoError(t, err)
	return g
}

var (
	testFont   = bytes.Repeat([]byte{1, 2, 3}, gac.FontSize/3)
	testScreen = bytes.Repeat([]byte{0xAA}, game.ScreenSize)
	// basic stands for a loader that does not run by itself.
	basic = file(tape.Program, tape.NoAutostart, []byte("\x00\x0A\x02\x00\xEA\r"))
)

func TestTapeLayoutsAreFoundAndPatched(t *testing.T) {
	mem, end := standIn(t)
	headerless := func(data []byte) []tape.Block { return []tape.Block{tape.NewBlock(tape.FlagData, data)} }
	pokes := file(tape.Program, tape.NoAutostart, []byte("\xF423606\x0E\x00\x00\x36\x5C\x00,0\x0E\x00\x00\x00\x00\x00:\xF423607\x0E\x00\x00\x37\x5C\x00,249\x0E\x00\x00\xF9\x00\x00\r"))
	for name, c := range map[string]struct {
		blocks       [][]tape.Block
		font, screen []byte
	}{
		"one code file": {blocks: [][]tape.Block{basic, file(tape.Code, gac.ImageAddress, mem[gac.ImageAddress:end])}},
		"all of memory": {blocks: [][]tape.Block{basic, headerless(mem[0x4000:])}, screen: make([]byte, game.ScreenSize)},
		"tables apart":  {blocks: [][]tape.Block{basic, file(tape.Code, gac.ImageAddress, mem[gac.ImageAddress:gac.HeaderAddress]), file(tape.Code, gac.HeaderAddress, mem[gac.HeaderAddress:end])}},
		"tables first":  {blocks: [][]tape.Block{basic, file(tape.Code, gac.HeaderAddress, mem[gac.HeaderAddress:end]), file(tape.Code, gac.ImageAddress, mem[gac.ImageAddress:gac.HeaderAddress])}},
		"font set with VAL": {
			blocks: [][]tape.Block{file(tape.Program, tape.NoAutostart, []byte("\xF4\xB0\"23606\",\xC3\xA7:\xF4\xB0\"23607\",\xB0\"249\"\r")),
				file(tape.Code, 0xFA00, testFont), file(tape.Code, gac.ImageAddress, mem[gac.ImageAddress:end])},
			font: testFont,
		},
		"cut in the middle": {blocks: [][]tape.Block{basic, headerless(mem[gac.ImageAddress : end-100]), headerless(mem[end-100 : end+500])}},
		"screen and font": {
			blocks: [][]tape.Block{pokes, file(tape.Code, 0x4000, testScreen), file(tape.Code, 0xFA00, testFont), file(tape.Code, gac.ImageAddress, mem[gac.ImageAddress:end])},
			font:   testFont, screen: testScreen,
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := open(t, writeTape(t, slices.Concat(c.blocks...)...), host.Options{})
			assert.Equal(t, gamefile.Runnable, g.Kind)
			assert.Empty(t, g.Problems())
			want := patched(t, g, longerMessage)
			path := save(t, want, "out.tzx")
			got := open(t, path, host.Options{})
			assert.Empty(t, got.Problems())
			assert.Empty(t, source.Diff(want.Game, got.Game))
			assert.Equal(t, c.font, got.Font)
			assert.Equal(t, c.screen, got.Screen)
			assert.Equal(t, c.blocks[0][1].Data(), blocksOf(t, path)[1].Data(), "the loader is kept")
		})
	}
}

func TestPartsOfOneTape(t *testing.T) {
	mem, end := standIn(t)
	other, err := patched(t, open(t, cellar, host.Options{}), "start 2").DataTape()
	require.NoError(t, err)
	var position gac.State
	position.SetRoom(2)
	path := writeTape(t, slices.Concat(
		other.Blocks, basic, file(tape.Code, gac.ImageAddress, mem[gac.ImageAddress:end]), file(tape.Code, gac.StateAddress, position[:]), other.Blocks)...)
	contents, err := search(t, path, host.Options{})
	require.NoError(t, err)
	var kinds []gamefile.Kind
	for _, g := range contents.Parts {
		kinds = append(kinds, g.Kind)
	}
	assert.Equal(t, []gamefile.Kind{gamefile.DataFile, gamefile.Runnable, gamefile.DataFile}, kinds)
	require.Len(t, contents.Positions, 1)
	assert.Equal(t, position, contents.Positions[0].State)
	assert.Equal(t, 2, open(t, path, host.Options{}).Part, "the runnable one is the default")

	out := save(t, patched(t, open(t, path, host.Options{Options: gamefile.Options{Part: 3}}), longerMessage), "out.tap")
	for part, changed := range map[int]bool{1: false, 2: false, 3: true} {
		options := host.Options{Options: gamefile.Options{Part: part}}
		assert.Equal(t, changed, source.Diff(open(t, path, options).Game, open(t, out, options).Game) != "", "part %d", part)
	}
	_, err = host.OpenGame(t.Context(), path, host.Options{Options: gamefile.Options{Part: 4}})
	assert.ErrorContains(t, err, "there is no part 4: the file holds 3")
}

// basicROM returns a ROM that can LOAD "", or skips the test.
func basicROM(t *testing.T) roms.ROM {
	for _, rom := range roms.Search() {
		if rom.Kind == roms.Sinclair || rom.Kind == roms.OpenSE {
			return rom
		}
	}
	t.Skip("no ROM with BASIC is installed")
	return roms.ROM{}
}

func TestOwnLoaderBringsScreenFontAndPatchedGame(t *testing.T) {
	rom := basicROM(t)
	mem, _ := standIn(t)
	g := standInSnapshot(t, mem)
	dressed := g.Clone()
	dressed.Font, dressed.Screen = testFont, testScreen
	g, _, err := g.Apply(t.Context(), dressed)
	require.NoError(t, err)
	want := patched(t, open(t, save(t, g, "first.tap"), host.Options{}), longerMessage)

	m := spectrum.New(rom, spectrum.Options{})
	require.NoError(t, m.Load(t.Context(), &tape.Tape{Blocks: blocksOf(t, save(t, want, "second.tap"))}))
	assert.EqualValues(t, gac.EntryAddress, m.PC())
	got, err := gamefile.FromSnapshot("loaded", m.Snapshot())
	require.NoError(t, err)
	assert.Empty(t, source.Diff(want.Game, got.Game))
	assert.Equal(t, testFont, got.Font)
	assert.Equal(t, testScreen, m.Memory()[0x4000:0x5B00])
}

func TestGameHiddenByItsLoader(t *testing.T) {
	rom := basicROM(t)
	mem, end := standIn(t)
	hidden := bytes.Clone(mem[gac.ImageAddress:end])
	for i := range hidden {
		hidden[i] ^= 0xFF
	}
	size := string([]byte{byte(len(hidden)), byte(len(hidden) >> 8)})
	code := "\x31\xBF\x5D\xDD\x21\xC0\x5D\x11" + size + "\x3E\xFF\x37\xCD\x56\x05" + // load the block
		"\x21\xC0\x5D\x01" + size + "\x7E\x2F\x77\x23\x0B\x78\xB1\x20\xF7" + // invert each byte
		"\xC3\x38\x85"
	program := "\x00\x01" + string([]byte{byte(len(code) + 2), 0}) + "\xEA" + code + "\r" + "\x00\x02\x0B\x00\xF9\xC0\xB0\"23760\"\r"
	path := writeTape(t, append(file(tape.Program, 2, []byte(program)), tape.NewBlock(tape.FlagData, hidden))...)

	g := open(t, path, host.Options{ROM: rom.Path})
	assert.Empty(t, source.Diff(open(t, cellar, host.Options{}).Game, g.Game))
	g = patched(t, g, longerMessage)
	assert.ErrorContains(t, host.Rewrite(t.Context(), g, filepath.Join(t.TempDir(), "out.tap"), false, nil), "hidden by its loader")
	assert.Empty(t, source.Diff(g.Game, open(t, save(t, g, "out.z80"), host.Options{}).Game))
}

func TestLoaderThatComputesItsFontIsRun(t *testing.T) {
	rom := basicROM(t)
	mem, end := standIn(t)
	copy(mem[0x6000:], testFont)
	const line = "\xFD\xB0\"23999\":\xEF\"\"\xAF:\xF4\xB0\"23600+7\",\xB0\"95\":\xF9\xC0\xB0\"34104\"\r"
	program := append([]byte{0, 1, byte(len(line)), 0}, line...)
	path := writeTape(t, slices.Concat(file(tape.Program, 1, program), file(tape.Code, gac.ImageAddress, mem[gac.ImageAddress:end]))...)
	options := host.Options{ROM: rom.Path}
	g := open(t, path, options)
	assert.Equal(t, testFont, g.Font)
	out := save(t, patched(t, g, longerMessage), "out.tap")
	assert.Equal(t, blocksOf(t, path)[1].Data(), blocksOf(t, out)[1].Data(), "the loader is kept")
	assert.Equal(t, testFont, open(t, out, options).Font)
}

func TestLoaderThatWaitsForAKeyKeepsItsFont(t *testing.T) {
	rom := basicROM(t)
	mem, end := standIn(t)
	const line = "\xFD\xB0\"23999\":\xEF\"\"\xAF:\xF2\xC3\xA7:\xEF\"\"\xAF:\xF4\xB0\"23607\",\xB0\"249\"\r"
	program := append([]byte{0, 1, byte(len(line)), 0}, line...)
	path := writeTape(t, slices.Concat(
		file(tape.Program, 1, program), file(tape.Code, gac.ImageAddress, mem[gac.ImageAddress:end]), file(tape.Code, 0xFA00, testFont))...)
	assert.Equal(t, testFont, open(t, path, host.Options{ROM: rom.Path}).Font)
}

func TestEndOfDataThatOnlyTheEditorWouldMiss(t *testing.T) {
	const endAddress = gac.RestartAddress - 2
	want := open(t, cellar, host.Options{})
	for name, c := range map[string]struct {
		fill bool // unused words run to the top of memory
		end  uint16
	}{
		"stale": {end: want.Header.Tables[gac.TableDictionary] + 10}, "zero": {},
		"at the top": {fill: true, end: 0xFFFF}, "wrapped": {fill: true}, "past the top": {fill: true, end: 0x20},
	} {
		t.Run(name, func(t *testing.T) {
			mem, at := standIn(t)
			for ; c.fill && at < len(mem); at += 1 + int(mem[at]) {
				mem[at] = byte(min(200, len(mem)-at-1))
			}
			binary.LittleEndian.PutUint16(mem[endAddress:], c.end)
			g := standInSnapshot(t, mem)
			assert.Empty(t, g.Problems())
			assert.Empty(t, source.Diff(want.Game, g.Game))
			g = patched(t, g, longerMessage)
			for _, out := range []string{"out.z80", "out.tap"} {
				got := open(t, save(t, g, out), host.Options{})
				assert.Empty(t, got.Problems())
				assert.Empty(t, source.Diff(g.Game, got.Game))
			}
		})
	}
}

func TestPagedBanksOfA128KSnapshot(t *testing.T) {
	mem, _ := standIn(t)
	const registers, trailer, otherBanks = 27, 4, 5
	path := filepath.Join(t.TempDir(), "big.sna")
	require.NoError(t, os.WriteFile(path, slices.Concat(make([]byte, registers), mem[0x4000:], make([]byte, trailer+otherBanks*0x4000)), 0o600))
	g := open(t, path, host.Options{})
	assert.Equal(t, "Mind the step.", g.DB.Message(1).Text)
	_, err := g.Image()
	assert.ErrorContains(t, err, "128K")
	image, err := open(t, cellar, host.Options{Options: gamefile.Options{Runtime: path}}).Image()
	require.NoError(t, err)
	assert.Equal(t, mem[gac.EntryAddress:gac.EntryAddress+2], image[gac.EntryAddress:gac.EntryAddress+2], "it can lend its engine")
}

func TestFilesWithNoGame(t *testing.T) {
	text := filepath.Join(t.TempDir(), "README")
	require.NoError(t, os.WriteFile(text, []byte("# Notes\nNothing here is a game.\nNor here.\n"), 0o600))
	for path, want := range map[string]string{
		writeTape(t, file(tape.Code, gac.SignatureAddress, []byte(gac.Signature))...): "holds GAC's engine or editor",
		text:                   "text",
		writeTape(t, basic...): "no GAC game found",
		writeTape(t, file(tape.Code, gac.StateAddress, make([]byte, gac.StateSize))...): "saved position",
	} {
		_, err := host.OpenGame(t.Context(), path, host.Options{})
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "\n")
	}
}

// FuzzTapeSearch cuts a game's image into blocks of any shape, and patches whatever is found.
func FuzzTapeSearch(f *testing.F) {
	mem, end := standIn(f)
	f.Add(mem[gac.SignatureAddress:end], uint16(900), uint16(0xA569), []byte("\xDD\x21\xE5\xA1\x11\x84\x03\x21\x00\xFC\x22\x36\x5C"))
	f.Fuzz(func(t *testing.T, image []byte, cut, address uint16, loader []byte) {
		at := min(int(cut), len(image))
		made := &tape.Tape{Blocks: slices.Concat(
			file(tape.Code, 0, loader), []tape.Block{tape.NewBlock(tape.FlagData, image[:at])}, file(tape.Code, int(address), image[at:]))}
		contents, err := gamefile.Search(t.Context(), host.Options{}.Env(), &media.File{Name: "fuzz", Kind: media.Tape, Tape: made})
		require.NoError(t, err)
		for _, g := range contents.Parts {
			g.MemoryReport()
			if changed, err := g.Patched(t.Context(), gamefile.Patch{Name: "-e", Text: longerMessage}); err == nil {
				if g, _, err = g.Apply(t.Context(), changed); err == nil {
					_, _ = gamefile.RewrittenTape(g)
					_, _ = g.Tape()
				}
			}
		}
	})
}

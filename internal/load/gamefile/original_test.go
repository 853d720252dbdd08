package gamefile_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/spectrum"
)

func sinclair(tb testing.TB) (*spectrum.Machine, host.Options) {
	rom, err := roms.Load(corpus.Path(tb, "roms/48.rom"))
	require.NoError(tb, err)
	return spectrum.New(rom, spectrum.Options{}), host.Options{ROM: rom.Path}
}

func TestEveryPublishedDatabaseBuildsFromItsDump(t *testing.T) {
	_, options := sinclair(t)
	for name, parts := range map[string]int{
		"gac-side-a.tzx": 1, "gac-side-b.tzx": 2, "necris-dome.sna": 1, "chantie-data.tap": 1, "ransom.gac": 1, "advinman.gac": 1, "chantie.gac": 1,
	} {
		path := corpus.Path(t, "gac/"+name)
		contents, err := search(t, path, options)
		require.NoError(t, err)
		require.Len(t, contents.Parts, parts, name)
		for _, g := range contents.Parts {
			require.Empty(t, g.Problems())
			rebuild := func(exact bool) (*game.Game, []byte) {
				built, err := source.Compile(disk.FS, name, source.Print(g.Game, source.Options{Exact: exact}))
				require.NoError(t, err)
				data, err := built.DB.Encode()
				require.NoError(t, err)
				return built, data
			}
			_, exact := rebuild(true)
			assert.Len(t, exact, g.Size())
			assert.True(t, bytes.Contains(corpus.Read(t, "gac/"+name), exact), "%s holds the very bytes that are built", name)
			built, plain := rebuild(false)
			assert.Empty(t, source.Diff(g.Game, built))
			assert.LessOrEqual(t, len(plain), len(exact))
		}
	}
}

// conditionText generates a line by the editor's grammar, with every opcode, either case and spare brackets.
func conditionText(t *rapid.T) string {
	pick := func(form gac.Form, yields bool) string {
		var names []string
		for op := gac.OpAnd; op < gac.OpCount; op++ {
			// The editor takes OP29 to yield a value, which it does not.
			if info := op.Info(); info.Form == form && (info.Result != gac.RefNone) == yields && op != gac.Op29 {
				names = append(names, info.Name, strings.ToLower(info.Name))
			}
		}
		if form == gac.Prefix {
			names = append(names, map[bool][]string{true: {"avail", "RANDOM"}, false: {"Message", "RESET"}}[yields]...)
		}
		return rapid.SampledFrom(names).Draw(t, "word")
	}
	var term, value func(depth int) string
	term = func(depth int) string {
		switch rapid.IntRange(0, min(depth, 1)*3+1).Draw(t, "term") {
		case 0:
			return fmt.Sprint(rapid.IntRange(0, 0xFFFF).Draw(t, "number"))
		case 1:
			return pick(gac.Bare, true)
		case 2:
			return pick(gac.Prefix, true) + " " + term(depth-1)
		case 3:
			return "(" + value(depth-1) + " )"
		}
		return "( " + value(depth-1) + " )"
	}
	value = func(depth int) string {
		text := term(depth)
		for range rapid.IntRange(0, 2).Draw(t, "infixes") {
			text += " " + pick(gac.Infix, true) + " " + term(depth)
		}
		return text
	}
	var actions []string
	for range rapid.IntRange(1, 4).Draw(t, "actions") {
		switch form := gac.Form(rapid.IntRange(0, 2).Draw(t, "form")); form {
		case gac.Bare:
			actions = append(actions, pick(form, false))
		case gac.Prefix:
			actions = append(actions, pick(form, false), term(3))
		default:
			actions = append(actions, value(2), pick(form, false), term(2))
		}
	}
	return strings.Join(actions, " ") + " END"
}

func TestConditionsCompileAsInTheOriginalEditor(t *testing.T) {
	const compiler, text, output, finish = 0x8C2D, 0xC000, 0xE000, 0xF000
	m, options := sinclair(t)
	m.Restore(open(t, corpus.Path(t, "gac/necris-dome.sna"), options).Snapshot)
	m.Hook(finish, m.Stop)
	compare := func(t *rapid.T) {
		line := conditionText(t)
		copy(m.Memory()[text:], line+"\x00")
		cpu := m.Registers()
		cpu.PC, cpu.SP, cpu.HL, cpu.DE, cpu.IX, cpu.IFF1, cpu.Halted = compiler, finish-2, text, output, gac.HeaderAddress, false, false
		m.SetRegisters(cpu)
		m.SetWord(cpu.SP, finish)
		require.False(t, m.RunFrames(500), "the compiler returns")
		require.Zero(t, m.Registers().AF&1, "the editor accepts %s", line)

		g, err := source.Compile(disk.FS, "line", "low "+line)
		require.NoError(t, err, line)
		require.Equal(t, gac.Code(m.Memory()[output:m.Registers().DE]), g.DB.Low, line)
	}
	for range 10 {
		rapid.Check(t, compare)
	}
}

func runUntil(t *testing.T, m *spectrum.Machine, text string) {
	t.Helper()
	for frames := 0; !m.Shows(text); frames += 10 {
		require.Less(t, frames, 5000, "%q never appears:\n%s", text, m.Text())
		m.RunFrames(10)
	}
}

func TestSnapshotTakenWhileDrawingCanBePatched(t *testing.T) {
	m, options := sinclair(t)
	start, err := open(t, corpus.Path(t, "gac/gac-side-b.tzx"), options).NewSnapshot()
	require.NoError(t, err)
	for _, frames := range []int{3, 10, 25, 60} {
		m.Restore(start)
		m.RunFrames(frames)
		before, err := gamefile.FromSnapshot("running", m.Snapshot())
		require.NoError(t, err)
		g := patched(t, open(t, save(t, before, "busy.szx"), options), "verb 200 AAA AAB AAC", "verb 201 AAD")
		m.RunFrames(2000 - frames)
		want := *m.Screen()

		m.Restore(g.Snapshot)
		m.RunFrames(2000)
		assert.True(t, want == *m.Screen(), "taken after %d frames", frames)
	}
}

func TestRuntimeBringsItsFontAndStrings(t *testing.T) {
	m, options := sinclair(t)
	font := `font "` + filepath.ToSlash(filepath.Join(t.TempDir(), "font.ch8")) + `"`
	require.NoError(t, os.WriteFile(strings.Split(font, `"`)[1], m.Memory()[0x4000-gac.FontSize:0x4000], 0o600))
	translated := patched(t, open(t, corpus.Path(t, "gac/gac-side-b.tzx"), options), `string nothing "not one single thing"`, font, `glyph "!" 0xFF00FF00FF00FF00`)
	options.Runtime = save(t, translated, "runtime.tzx")
	g := open(t, cellar, options)
	assert.Equal(t, translated.Font, g.Font)

	loaded, err := g.Tape()
	require.NoError(t, err)
	require.NoError(t, m.Load(t.Context(), loaded))
	runUntil(t, m, "Your move:")
	require.NoError(t, spectrum.NewTypist(m).Type("i\n"))
	runUntil(t, m, "not one single thing")
}

func BenchmarkOpenAndDumpSnapshot(b *testing.B) {
	path := corpus.Path(b, "gac/necris-dome.sna")
	b.ReportAllocs()
	for b.Loop() {
		require.NoError(b, open(b, path, host.Options{}).WriteSource(io.Discard, source.Options{}))
	}
}

func BenchmarkOpenAndPatchSnapshot(b *testing.B) {
	_, options := sinclair(b)
	path := corpus.Path(b, "gac/necris-dome.sna")
	b.ReportAllocs()
	for b.Loop() {
		patched(b, open(b, path, options), `message 1 "`+strings.Repeat("more words ", 20)+`"`)
	}
}

func TestLongestTextPrintsOnBothEngines(t *testing.T) {
	const ending = "And there it ends."
	text := strings.Repeat("Lengthy words follow. ", 60)[:gac.MaxText-len(ending)-1] + " " + ending
	for _, runtime := range []string{gamefile.Builtin, corpus.Path(t, "gac/necris-dome.sna")} {
		m, options := sinclair(t)
		options.Runtime = runtime
		start, err := patched(t, open(t, cellar, options), `room 2 text "`+text+`"`).NewSnapshot()
		require.NoError(t, err)
		m.Restore(start)
		require.NoError(t, spectrum.NewTypist(m).Type("n\ns\nget lamp\n"))
		runUntil(t, m, ending)
		runUntil(t, m, "Done.")
	}
}

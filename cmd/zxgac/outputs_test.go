package main

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/roms"
)

// output is one way of making the program write a file.
type output struct {
	// flag names the file, or is "" if an argument or a line of a script does.
	command, flag string
	// args and script may name inputs as $game, $script and so on.
	args, script string
	// file is what gets written.
	file string
	// optional is for a file that is written only if something is amiss.
	optional bool
	// goesOn is for a refusal that does not end the command.
	goesOn bool
}

// outputs lists every way. TestEveryOutputIsListed fails if a command or a flag is left out.
var outputs = []output{
	{command: "build", flag: "output", args: "$game -o out.tap", file: "out.tap"},
	{command: "convert", args: "$game out.z80", file: "out.z80"},
	{command: "debug", args: "$game --script $script", script: "save out.z80", file: "out.z80"},
	{command: "diff", flag: "output", args: "$game $other -o out.adv", file: "out.adv"},
	{command: "dump", flag: "output", args: "$game -o out.json", file: "out.json"},
	{command: "map", flag: "output", args: "$game -o out.svg", file: "out.svg"},
	{command: "patch", flag: "output", args: "$game $other -o out.gac", file: "out.gac"},
	{command: "pictures", flag: "output", args: "$game -o out", file: "out/1.png"},
	{command: "play", flag: "trace", args: "$game --script $script --trace out.jsonl", script: "look", file: "out.jsonl"},
	{command: "play", flag: "saves", args: "$game --script $script --saves out", script: "save\nA", file: "out/A.tap", goesOn: true},
	{command: "play", args: "$game --script $script", script: "/transcript out.txt", file: "out.txt", goesOn: true},
	{command: "run", flag: "printer", args: "$game --printer out.txt", file: "out.txt", optional: true},
	{command: "run", flag: "profile", args: "$game --symbols $symbols --frames 1 --profile out.prof", file: "out.prof"},
	{command: "run", flag: "rzx", args: "$game --frames 1 --rzx out.rzx", file: "out.rzx"},
	{command: "run", flag: "save", args: "$game --script $script --save out.z80", script: "wait 1", file: "out.z80"},
	{command: "run", flag: "screenshot", args: "$game --screenshot out.png", file: "out.png"},
	{command: "run", flag: "wav", args: "$game --frames 1 --wav out.wav", file: "out.wav"},
	{command: "run", args: "$game --script $script", script: "save out.z80\npatch $other", file: "out.z80"},
	{command: "run", args: "$game --script $script", script: "screenshot out.scr", file: "out.scr"},
	{command: "run", args: "$game --script $script", script: "record out.tap", file: "out.tap", optional: true},
	{command: "solve", flag: "output", args: "$game -o out.test", file: "out.test"},
	{command: "solve", flag: "output", args: "$game --explore --engine go -o out", file: "out/explore.test"},
	{command: "solve", flag: "save", args: "$game --room 1 --save out.tap", file: "out.tap"},
	{command: "test", flag: "junit", args: "$test --junit out.xml", script: "look", file: "out.xml"},
	{command: "ungac", args: "-Oout.txt $game", file: "out.txt"},
	{command: "verify", flag: "output", args: "$game --turns 1 -o out.test", file: "out.test", optional: true},
}

// withoutOutputs gives the reason why a command, or a flag of one, has no row in outputs.
var withoutOutputs = map[string]string{
	"":          "the window saves under names that nothing has",
	" --saves":  "the window saves under names that nothing has",
	"check":     "it only prints",
	"info":      "it only prints",
	"lsp":       "it writes no file",
	"new":       "it replaces no file at all",
	"rom":       "it only prints",
	"rom list":  "it only prints",
	"rom add":   "it writes only in the settings folder",
	"rom fetch": "it writes only in the settings folder",
}

// otherFlags take text, but name no output.
var otherFlags = strings.Fields(`edit engine format from game ignore joystick language message next pictures rom room runtime script step
	symbols tape url with`)

func TestEveryOutputIsListed(t *testing.T) {
	listed := maps.Clone(withoutOutputs)
	for _, o := range outputs {
		listed[o.command], listed[o.command+" --"+o.flag] = "tested", "tested"
	}
	var check func(cmd *cobra.Command)
	check = func(cmd *cobra.Command) {
		name := strings.TrimSpace(strings.TrimPrefix(cmd.CommandPath(), "zxgac"))
		assert.NotEmpty(t, listed[name], "add the command %q to outputs or to withoutOutputs", name)
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			_, isNumber := f.Value.(numberFlag)
			if isNumber || f.Value.Type() == "bool" || f.Value.Type() == "duration" || slices.Contains(otherFlags, f.Name) {
				return
			}
			assert.NotEmpty(t, listed[name+" --"+f.Name], "add %s --%s to outputs or to otherFlags", name, f.Name)
		})
		for _, sub := range cmd.Commands() {
			check(sub)
		}
	}
	check(newRoot())
}

// inputFiles returns a file of each kind that a command may read. They name each other as $kind.
func inputFiles(t *testing.T) map[string]string {
	standard, err := os.ReadFile(filepath.Join(corpus.Root(t), "examples", "standard.adv"))
	require.NoError(t, err)
	rom, err := roms.Find("builtin")
	require.NoError(t, err)
	inputs := map[string]string{
		"game": `font "$font"
			room 1 "A hall."
			  IF ( VERB NORTH ) MESS "Well done." EXIT END
			picture 1
			  PLOT 100,100
			include "$include"`,
		"include": string(standard),
		"font":    strings.Repeat("\x18", 768),
		"with":    `message 2 "Patched."`,
		"other":   `room 1 "A yard."`,
		"rom":     string(rom.Data[:]),
		"symbols": "start EQU 32768",
		"test":    "game $game\nscript $script\nroom 1",
	}
	dir := t.TempDir()
	for _, line := range []string{"new .", "build game.adv -o game.tap --runtime builtin"} {
		status, notes := statusIn(t, dir, strings.Fields(line)...)
		require.Equal(t, exitDone, status, notes)
	}
	inputs["runtime"] = contentsOf(t, dir)["game.tap"]
	return inputs
}

// kinds returns the kinds of input that a command reads.
func (o output) kinds() []string {
	kinds := []string{"game", "include", "font", "with", "rom", "runtime"}
	for _, kind := range []string{"other", "symbols", "test"} {
		if strings.Contains(o.args, "$"+kind) {
			kinds = append(kinds, kind)
		}
	}
	if o.script != "" {
		kinds = append(kinds, "script")
	}
	return kinds
}

// prepare writes the inputs to a new folder. The one of some kind is given the output's name.
func (o output) prepare(t *testing.T, inputs map[string]string, clashing string) (dir string, args []string) {
	dir = t.TempDir()
	require.NoError(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(o.file)), 0o777))
	pathOf := func(kind string) string {
		if kind == clashing {
			return filepath.Join(dir, o.file)
		}
		return filepath.Join(dir, kind+".in")
	}
	inputs = maps.Clone(inputs)
	inputs["script"] = o.script
	for kind, text := range inputs {
		if kind == "game" || kind == "test" || kind == "script" {
			text = os.Expand(text, func(kind string) string { return filepath.ToSlash(pathOf(kind)) })
		}
		require.NoError(t, os.WriteFile(pathOf(kind), []byte(text), 0o644))
	}
	for arg := range strings.FieldsSeq(o.command + " " + o.args + " --with $with --rom $rom --runtime $runtime") {
		args = append(args, os.Expand(arg, pathOf))
	}
	return dir, args
}

func TestNoOutputReplacesAnInput(t *testing.T) {
	inputs := inputFiles(t)
	for _, o := range outputs {
		t.Run(fmt.Sprint(o.command, "-", o.flag, "-", filepath.Base(o.file)), func(t *testing.T) {
			t.Parallel()
			dir, args := o.prepare(t, inputs, "")
			status, notes := statusIn(t, dir, args...)
			require.Less(t, status, exitBadInput, notes)
			if !o.optional {
				require.FileExists(t, filepath.Join(dir, o.file), notes)
			}
			for _, kind := range o.kinds() {
				dir, args := o.prepare(t, inputs, kind)
				before := contentsOf(t, dir)
				status, notes := statusIn(t, dir, args...)
				assert.True(t, maps.Equal(before, contentsOf(t, dir)), "onto the %s, the files changed: %s", kind, notes)
				assert.Contains(t, notes, filepath.Base(o.file), kind)
				if !o.goesOn {
					assert.Equal(t, exitBadInput, status, kind)
					assert.Contains(t, notes, "would replace the input", kind)
				}
			}
		})
	}
}

// commandIn prepares to run the program in a folder, with no settings.
func commandIn(t *testing.T, dir string, args ...string) *exec.Cmd {
	home := t.TempDir()
	cmd := exec.CommandContext(t.Context(), "zxgac", args...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "HOME="+home, "XDG_CONFIG_HOME="+home, "ZXGAC_ROM=builtin")
	return cmd
}

// statusIn runs the program in a folder, and returns its exit status and all that it printed.
func statusIn(t *testing.T, dir string, args ...string) (status int, printed string) {
	cmd := commandIn(t, dir, args...)
	out, err := cmd.CombinedOutput()
	require.NotNil(t, cmd.ProcessState, err)
	return cmd.ProcessState.ExitCode(), string(out)
}

// contentsOf reads the files in a folder and below it, but for the numbers that compiling a source keeps.
func contentsOf(t *testing.T, dir string) map[string]string {
	contents := map[string]string{}
	folder := os.DirFS(dir)
	require.NoError(t, fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Ext(path) == ".numbers" {
			return err
		}
		data, err := fs.ReadFile(folder, path)
		contents[path] = string(data)
		return err
	}))
	return contents
}

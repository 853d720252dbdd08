package session_test

import (
	"context"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/load/boot"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/load/position"
	"github.com/zxgac/zxgac/internal/session"
	"github.com/zxgac/zxgac/internal/session/hinting"
	"github.com/zxgac/zxgac/internal/session/patching"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/spectrum"
)

const tower = `
verb 1 N
verb 2 U
verb 3 GET
verb 4 RING
verb 5 DREAM
noun 1 ROPE
object 1 rope "a rope" room yard weight 7
room 1 yard "A yard."
  exit N hall
room 2 hall "A hall."
  exit U belfry
room 3 belfry "A belfry."
  IF ( VERB RING AND CARR rope ) MESS "You have won." EXIT END
low
  IF ( VERB GET AND NOUN ROPE ) GET rope MESS "Taken." WAIT END
  IF ( VERB DREAM ) DESC belfry WAIT END
message 240 "Well?"
message 241 "No."
message 242 "Pardon?"
message 253 " You see "
`

// player plays the tower on a machine, with no file and no ROM but the firmware.
type player struct {
	*session.Live
	t       *testing.T
	machine *spectrum.Machine
	typist  *spectrum.Typist
}

func play(t *testing.T, options session.Options) *player {
	compiled, err := source.Compile(fstest.MapFS{}, "tower.adv", tower)
	require.NoError(t, err)
	g, err := gamefile.FromSource(t.Context(), load.Env{ROMs: load.OnlyFirmware()}, compiled, gamefile.Options{})
	require.NoError(t, err)
	started, err := boot.StartGame(g, spectrum.Options{})
	require.NoError(t, err)
	options.Known = g.Game
	m := started.Machine
	p := &player{Live: session.NewLive(m, options), t: t, machine: m, typist: spectrum.NewTypist(m)}
	p.runToPrompt()
	return p
}

func (p *player) runToPrompt() {
	for range 2000 {
		p.machine.RunFrame()
		p.Frame()
		if p.AtPrompt() && p.typist.Settled() {
			return
		}
	}
	p.t.Fatal("the game did not come to its prompt")
}

func (p *player) say(line string) {
	require.NoError(p.t, p.typist.Type(line+"\n"))
	p.runToPrompt()
}

func TestStoryMapAndUndo(t *testing.T) {
	p := play(t, session.Options{Seed: new(uint16(1234))})
	assert.EqualValues(t, 1234, p.State().Seed())
	assert.False(t, p.CanUndo())
	p.say("dream")
	assert.Equal(t, 1, p.Explored().Size(), "a room that is only described is not on the map")
	p.say("n,u")
	assert.Equal(t, []uint16{2, 3}, p.Story().Rooms)
	assert.Equal(t, 5, p.Explored().Size(), "three rooms and two moves")
	assert.Contains(t, p.Transcript(), "A yard. You see a rope\n\n> dream\nA belfry.\n\n> n,u\nA hall.")

	require.NoError(t, p.Undo())
	assert.EqualValues(t, 1, p.State().Room())
	assert.Equal(t, 1, p.Explored().Size())
	assert.NotContains(t, p.Transcript(), "n,u")
	assert.Equal(t, p.Story().Summaries(), session.StoryOf(p.Story().Summaries()).Summaries())
}

func TestAPositionGoesThroughATapeAndCanBeUndone(t *testing.T) {
	p := play(t, session.Options{})
	require.NoError(t, p.Edit("object rope carried"))
	p.say("n")
	saved, err := p.Save()
	require.NoError(t, err)
	positions, damaged := position.OnTape(position.Tape("hall", saved))
	require.Len(t, positions, 1)
	require.Empty(t, damaged)

	later := play(t, session.Options{})
	require.NoError(t, later.Restore(positions[0].State))
	assert.Contains(t, session.Describe(later.Game(), later.State()), "room 2 hall\nturn 2, score 0, weight 7 of")
	later.say("u")
	assert.EqualValues(t, 3, later.State().Room())
	require.NoError(t, later.Undo())
	require.NoError(t, later.Undo())
	assert.False(t, later.State().Carrying(1))

	saved.SetRoom(9)
	assert.ErrorContains(t, later.Restore(saved), "room 9")
}

func TestAPatchOutlastsUndoAndItsNamesServeTheNext(t *testing.T) {
	p := play(t, session.Options{Patcher: patching.Text(fstest.MapFS{})})
	p.say("n")
	_, err := p.Patch(`room 9 shed "A shed."`)
	require.NoError(t, err)
	require.NoError(t, p.Undo())
	patched, err := p.Patch(`object 2 "a rake" room shed`)
	require.NoError(t, err)
	assert.Empty(t, patched.Warnings())
	assert.EqualValues(t, 9, p.State().Location(2))

	_, err = p.Patch(`string nothing "nada"`)
	assert.ErrorContains(t, err, "cannot change while it runs")
}

func TestAPatchWarnsOfTheRecordsThatItLoses(t *testing.T) {
	p := play(t, session.Options{Patcher: patching.Text(fstest.MapFS{})})
	mem := p.machine.Memory()
	objects := gac.ReadHeader(mem[gac.HeaderAddress:]).Tables[gac.TableObjects]
	mem[objects+1] = 0xFF // the length of the first object's record
	patched, err := p.Patch(`message 240 "Yes?"`)
	require.NoError(t, err)
	require.NotEmpty(t, patched.Damage)
	assert.Contains(t, patched.Damage[0], "tower.adv: damaged: ")
	assert.NoError(t, p.Damage())
}

func TestTablesFollowTheFont(t *testing.T) {
	p := play(t, session.Options{})
	withFont := p.Game().Clone()
	withFont.Font = make([]byte, gac.FontSize)
	_, err := p.Install(withFont)
	require.NoError(t, err)
	before := p.Game()
	p.ReadTables()
	require.Same(t, before, p.Game())
	address, _ := gac.FindFont(p.machine.Memory())
	p.machine.Memory()[address+8] = 0x55
	p.ReadTables()
	assert.EqualValues(t, 0x55, p.Game().Font[8])
}

func TestHintsGoIntoTheStory(t *testing.T) {
	p := play(t, session.Options{Hinter: hinting.Solver})
	search, err := p.Hint()
	require.NoError(t, err)
	hint := search(t.Context())()
	assert.Contains(t, strings.ToLower(hint), "get rope")
	assert.Contains(t, p.Paragraphs(), session.Paragraph{Speaker: session.FromHint, Text: hint})
}

func TestEveryHintHasATimeLimit(t *testing.T) {
	hints := session.Hints{Hinter: func(*game.Game) session.Search {
		return func(ctx context.Context, _ gac.State) (string, error) {
			deadline, ok := ctx.Deadline()
			assert.True(t, ok && time.Until(deadline) <= session.MaxHintTime)
			return "wait", nil
		}
	}}
	search, err := hints.For(namedGame())
	require.NoError(t, err)
	hint, err := search(context.Background(), gac.State{})
	require.NoError(t, err)
	assert.Equal(t, "wait", hint)
}

func TestPatchesAndHintsAreOptional(t *testing.T) {
	p := play(t, session.Options{})
	_, err := p.Patch(`message 1 "x"`)
	assert.ErrorContains(t, err, "cannot be patched here")
	_, err = p.Hint()
	assert.ErrorContains(t, err, "no hints here")
}

func TestAJumpLeavesNoRoute(t *testing.T) {
	record := trace.Record{Rooms: []uint16{2, 3}}
	record.State.SetRoom(3)
	db := play(t, session.Options{}).Game().DB
	assert.Equal(t, []uint16{2, 3}, session.Route(db, 1, record))
	assert.Equal(t, []uint16{3}, session.Route(db, 0, record))
}

func TestTheSessionLinksNeitherCompilerNorSolver(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("there is no go command")
	}
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	require.NoError(t, err)
	require.Contains(t, string(out), "zxgac/gac/live\n")
	for _, unwanted := range []string{"source", "analysis/solve", "load/gamefile", "ui/"} {
		assert.NotContains(t, string(out), "zxgac/internal/"+unwanted)
	}
}

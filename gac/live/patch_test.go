package live_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
)

func (p *person) patch(text string) error {
	p.t.Helper()
	db, err := p.Database()
	require.NoError(p.t, err)
	_, err = p.Patch(patched(p.t, db, text), gac.PatchOptions{})
	return err
}

// growth moves every table, and adds an object.
const growth = "verb 30 WHISTLE\nobject 3 \"a tin whistle\" room 1\nlow\n IF ( VERB 30 ) MESS 2 WAIT END"

func TestPatchInTheMiddleOfACondition(t *testing.T) {
	onEachRuntime(t, func(t *testing.T, lab *engines.Factory) {
		p := sitDown(t, lab)
		p.waitFor("a HOLD", p.Holding)
		require.NoError(t, p.patch(growth))
		first := p.start()
		require.True(t, first.State.Marker(11), "the rest of the condition ran")
		require.Contains(t, squeezed(p.play("look\n").Text), "atinwhistle")
		require.Equal(t, []gac.ConditionID{low(14)}, p.play("whistle\n").Fired)

		p.play("quit\n")
		require.NoError(t, p.patch("verb 31 HUM\nmessage 254 \"Carry on.\""))
		require.Contains(t, p.play("n").Text, "Carry on.")
	})
}

func TestRefusedPatchChangesNothing(t *testing.T) {
	onEachRuntime(t, func(t *testing.T, lab *engines.Factory) {
		p := sitDown(t, lab)
		p.start()
		before := *p.machine.Memory()
		var tooLarge *gac.SizeError
		_, err := p.Patch(oversized(lab.Game.DB), gac.PatchOptions{})
		require.ErrorAs(t, err, &tooLarge)
		require.True(t, before == *p.machine.Memory())

		p.play("load\n")
		require.ErrorIs(t, p.patch(growth), live.ErrBusy)
		require.Equal(t, before[gac.TablesAddress:], p.machine.Memory()[gac.TablesAddress:])
	})
}

func TestPatchWaitsForAPicture(t *testing.T) {
	onEachRuntime(t, func(t *testing.T, lab *engines.Factory) {
		p := sitDown(t, lab)
		require.ErrorIs(t, p.patch(growth), live.ErrBusy)
		require.NoError(t, p.Pause(1000))
		require.NoError(t, p.patch(growth))
		require.Equal(t, trace.EndPrompt, p.start().End)
	})
}

func TestEditState(t *testing.T) {
	onEachRuntime(t, func(t *testing.T, lab *engines.Factory) {
		p := sitDown(t, lab)
		p.waitFor("a HOLD", p.Holding)
		require.NoError(t, p.EditState(func(s *gac.State) {
			s.SetRoom(2)
			s.SetCodePointer(0)
		}))
		first := p.start()
		require.True(t, first.State.Marker(11))
		require.Contains(t, p.play("look\n").Text, "yard")
	})
}

func TestPatchNecrisDomeWhileItRuns(t *testing.T) {
	p := sitDown(t, openCorpus(t, "necris-dome.sna", 0))
	p.waitFor("a HOLD", p.Holding)
	db, err := p.Database()
	require.NoError(t, err)
	longer := strings.Repeat(" And so on", 20)
	require.NoError(t, p.patch(fmt.Sprintf(`message 254 "%s%s"
		verb 200 XYZZY
		room 300 "A shed."
		high
		IF ( VERB 200 AND NOT AT 300 ) GOTO 300 MESS 254 END`, db.Message(254).Text, longer)))
	// The snapshot opens on several HOLDs.
	for p.Waiting() == "" {
		p.machine.RunFrame()
	}
	r := p.play("xyzzy\n")
	require.EqualValues(t, 300, r.State.Room())
	require.Contains(t, squeezed(r.Text), squeezed("A shed."+db.Message(254).Text+longer))
	require.EqualValues(t, 40, r.State.Strength(), "the set-up that follows the HOLD ran")
}

func loadEditor(t *testing.T) *spectrum.Machine {
	t.Helper()
	rom, err := roms.Load(corpus.Path(t, "roms/48.rom"))
	require.NoError(t, err)
	tape, err := host.OpenTape(t.Context(), corpus.Path(t, "gac/gac-side-a.tzx"))
	require.NoError(t, err)
	m := spectrum.New(rom, spectrum.Options{})
	require.NoError(t, m.Load(t.Context(), tape))
	return m
}

func TestEditor(t *testing.T) {
	lab := openLab(t, withOriginal(t))
	p := sitAt(t, loadEditor(t))
	require.True(t, p.Editor())
	require.NoError(t, p.Pause(500))
	_, err := p.Patch(lab.Game.DB, gac.PatchOptions{})
	require.NoError(t, err)
	require.NoError(t, p.Pause(500))
	require.ErrorContains(t, p.EditState(func(*gac.State) {}), "no game")

	require.NoError(t, p.patch(growth))
	p.waitToSee(fmt.Sprint("FREE:", gac.ReadHeader(p.machine.Memory()[gac.HeaderAddress:]).Free()))
	p.press("m")
	require.ErrorContains(t, p.Pause(500), "main menu")
	p.press("2\n")
	p.waitToSee("Tick.")
	p.press("Tock. \n")
	p.waitToSee("Which message")
	escape, err := ula.ParseKeys("CAPS+SPACE")
	require.NoError(t, err)
	p.typist.TypeKeys(escape)
	p.waitToSee("MAIN MENU")
	require.Empty(t, p.records, "editing is no game")

	engine, err := live.NewEngine(p.machine.Clone())
	require.NoError(t, err)
	_, err = engine.Resume(1)
	require.NoError(t, err)
	require.Contains(t, playAll(t, engine, "whistle").Text, "Tock.")

	p.press("\n")
	require.Contains(t, p.start().Text, "Welcome.")
	require.NoError(t, p.patch(`message 2 "Peep."`))
	require.Contains(t, p.play("whistle\n").Text, "Peep.")
	require.Equal(t, trace.MessageNotFound, p.play("mumble\n").Reason)
	p.press(" ")
	p.waitToSee("MAIN MENU")
	require.NoError(t, p.Pause(500))
	require.NoError(t, p.patch(`message 99 "Mm."`))
}

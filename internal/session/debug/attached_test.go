package debug

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/load/boot"
	"github.com/zxgac/zxgac/internal/session"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/spectrum"
)

// player is a front end with no window.
type player struct {
	*Attached
	t       *testing.T
	started *boot.Started
	m       *spectrum.Machine
	typist  *spectrum.Typist
	live    *session.Live
	said    strings.Builder
}

// newPlayer plays a game to its first prompt.
func newPlayer(t *testing.T) *player {
	p := &player{t: t, started: setup{File: vaultPath(t)}.start(t)}
	p.m = p.started.Machine
	p.typist = spectrum.NewTypist(p.m)
	p.live = session.NewLive(p.m, session.Options{Known: p.started.Game.Game})
	for range 50 {
		p.m.RunFrame()
		p.live.Frame()
	}
	require.True(t, p.live.AtPrompt())
	return p
}

func (p *player) frontEnd() FrontEnd {
	return FrontEnd{Started: p.started, Typist: p.typist, Mark: func() func() {
		story := p.live.Story()
		return func() { p.live.GoTo(story) }
	}}
}

func attachPlayer(t *testing.T) *player {
	p := newPlayer(t)
	p.Attached = Attach(p.frontEnd(), Options{Out: &p.said, Files: new(host.StepFiles)})
	t.Cleanup(p.Detach)
	return p
}

// pump is the front end's loop. It checks that no call runs more than a frame, and that each frame is told of.
func (p *player) pump(calls int) {
	for range calls {
		before := p.m.Frames()
		if p.RunFrame() {
			require.Equal(p.t, before+1, p.m.Frames())
			p.live.Frame()
		} else {
			require.LessOrEqual(p.t, p.m.Frames(), before)
		}
	}
}

// do obeys commands to their end, and returns what they print.
func (p *player) do(lines ...string) string {
	p.said.Reset()
	for _, line := range lines {
		p.Obey(line)
		p.pump(500)
		require.False(p.t, p.Running(), line)
	}
	return p.said.String()
}

func TestAttachedRunsUntilAPersonHitsAPoint(t *testing.T) {
	p := attachPlayer(t)
	require.False(t, p.Running())
	require.Contains(t, p.said.String(), "waiting for a line")
	p.do("watch object key")
	p.Obey("continue")
	p.pump(4 * idleFrames)
	require.True(t, p.Running())
	require.NoError(t, p.typist.Type("get key\n"))
	p.pump(200)
	require.False(t, p.Running())
	require.Contains(t, p.said.String(), "Point 1: object 1 key is carried")
	require.Equal(t, []Point{{Number: 1, Text: "watch object 1 key"}}, p.Points())
}

func TestAttachedCommandsCanBeCancelled(t *testing.T) {
	p := attachPlayer(t)
	for _, line := range []string{"continue", "until never", "step 1000000000", "next 1000000000", "frames 9999", "to 1"} {
		before := p.m.Clock()
		p.said.Reset()
		p.Obey(line)
		require.Equal(t, before, p.m.Clock(), line)
		p.pump(3)
		require.True(t, p.Running(), line)
		require.Greater(t, p.m.Clock(), before, line)
		p.Break()
		require.False(t, p.Running(), line)
		require.Contains(t, p.said.String(), "Interrupted.", line)
	}
}

func TestAttachedBackTakesTheStoryAlong(t *testing.T) {
	p := attachPlayer(t)
	p.do("enter get key")
	story := p.live.Transcript()
	require.Contains(t, story, "Okay.")
	p.do("enter look")
	require.NotEqual(t, story, p.live.Transcript())
	p.do("back turn")
	require.Equal(t, story, p.live.Transcript())
}

func TestAttachedKeepsTheFrontEndsChangesInTheHistory(t *testing.T) {
	p := attachPlayer(t)
	p.Obey("frames 20")
	p.pump(10)
	p.m.Poke(0xF000, 42)
	p.pump(20)
	require.Contains(t, p.do("back 100", "print [0xF000]"), "42  0x2A")
}

func TestAttachedFollowsARewindAndANewMachine(t *testing.T) {
	p := attachPlayer(t)
	var earlier spectrum.Checkpoint
	p.m.Save(&earlier)
	p.do("watch object key", "frames 60")
	p.Obey("continue")
	p.m.Rewind(&earlier)
	p.Rewound()
	require.True(t, p.Running())
	require.Contains(t, p.do("back"), "the history holds only 0 instructions")

	next := newPlayer(t)
	p.Replace(next.frontEnd())
	p.m = next.m
	require.Contains(t, p.do("enter get key"), "Point 1:")
}

func TestDetachingLeavesTheMachineToItself(t *testing.T) {
	p := attachPlayer(t)
	p.do("watch 0..0xFFFF", "break dispatch", "continue", "quit")
	require.True(t, p.Detached())
	p.said.Reset()
	checkpoints := len(p.d.history.checkpoints)
	require.NoError(t, p.typist.Type("get key\n"))
	require.True(t, p.m.RunFrames(200))
	require.Contains(t, p.live.Transcript(), "Okay.")
	require.Empty(t, p.said.String())
	require.Len(t, p.d.history.checkpoints, checkpoints)
}

func TestAttachedViews(t *testing.T) {
	p := attachPlayer(t)
	p.do("poke 0xF000 0 0 0 0 0 0 0 0 0x21 0x34 0x12 0x3E 0x41 0xC9", "set pc 0xF00B", "break 0xF00D")
	list := p.Disassembly(2, 2)
	require.Len(t, list, 4)
	require.Equal(t, "LD HL,0x1234", list[1].Text)
	require.Equal(t, "=> 0xF00B  3E 41        LD A,0x41", list[2].String())
	require.Equal(t, 1, list[3].Point)
	require.Equal(t, []string{"0xF00B  3E 41  >A"}, p.Memory(0xF00B, 1, 2))
	require.Contains(t, p.Registers()[1], "PC F00B")
}

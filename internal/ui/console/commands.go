package console

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/analysis/gamemap"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/session"
	"github.com/zxgac/zxgac/internal/session/patching"
)

// command is something that the player asks of this program, and not of the game.
type command struct {
	name, argument, help string
	do                   func(s *textSession, argument string) error
}

func commands() []command {
	return []command{
		{"undo", "[N]", "take back the last line, or N of them", (*textSession).undo},
		{"save", "[NAME]", "save the position as NAME.tap", (*textSession).save},
		{"restore", "[NAME]", "go to a saved position; with no name, the latest", (*textSession).restore},
		{"restart", "", "begin a new game", (*textSession).restart},
		{"transcript", "[FILE|off]", "add the game so far, and all that follows, to a file", (*textSession).transcript},
		{"map", "[all]", "draw the rooms that you have seen, or all of them", (*textSession).drawMap},
		{"state", "", "list the objects, markers and counters", (*textSession).state},
		{"hint", "", "suggest the next step, or say that the game cannot be won", (*textSession).hint},
		{"patch", "FILE|TEXT", "change the game and play on", (*textSession).patch},
		{"help", "", "show this list", (*textSession).help},
		{"quit", "", "leave, as Ctrl-D does", func(*textSession, string) error { return errQuit }},
	}
}

// Help lists the player's commands.
func Help() string {
	var text strings.Builder
	for _, c := range commands() {
		fmt.Fprintf(&text, "  %-23s %s\n", "/"+c.name+" "+c.argument, c.help)
	}
	return text.String()
}

func (s *textSession) command(line string) error {
	name, argument, _ := strings.Cut(strings.TrimSpace(line), " ")
	argument = strings.TrimSpace(argument)
	for _, c := range commands() {
		switch {
		case !strings.EqualFold(name, c.name):
		case c.argument == "" && argument != "":
			return fmt.Errorf("nothing may follow /%s", c.name)
		default:
			return c.do(s, argument)
		}
	}
	return fmt.Errorf("there is no command %.40q: /help lists them", "/"+name)
}

// completeCommand finishes the name of a command at the Tab key.
func completeCommand(line string, _ int, key rune) (completed string, position int, ok bool) {
	matches := 0
	for _, c := range commands() {
		if full := "/" + c.name + " "; key == '\t' && strings.HasPrefix(full, strings.ToLower(line)) {
			completed = full
			matches++
		}
	}
	return completed, len(completed), matches == 1
}

func (s *textSession) help(string) error {
	s.screen.block(Help())
	return nil
}

func (s *textSession) undo(argument string) error {
	turns, err := plaintext.Number(cmp.Or(argument, "1"), 1, math.MaxInt32)
	switch possible := s.history.actions; {
	case err != nil:
		return fmt.Errorf("/undo: %w", err)
	case possible == 0:
		return errors.New("there is nothing to undo")
	case turns > possible:
		return fmt.Errorf("only %s can be undone", plaintext.Count(possible, "line"))
	}
	from := s.Room
	action, err := s.goBack(turns)
	if err != nil {
		return err
	}
	if turns > 1 {
		action += fmt.Sprintf(", and %s after it", plaintext.Count(turns-1, "line"))
	}
	s.screen.note("Undone: " + action)
	if s.Room != from {
		s.describeRoom()
	}
	return nil
}

func (s *textSession) atPrompt() error {
	switch {
	case s.End == trace.EndPrompt:
		return nil
	case s.End.Waiting():
		return errors.New("answer the game's question first")
	}
	return errors.New("the game has ended: /undo first")
}

// untraced refuses a command that would leave a trace that cannot be replayed.
func (s *textSession) untraced(name string) error {
	if s.Trace != "" {
		return fmt.Errorf("%s cannot be used with --trace, which holds only what is typed into one game", name)
	}
	return nil
}

func (s *textSession) save(name string) error {
	if err := s.atPrompt(); err != nil {
		return err
	}
	path, err := s.saves.saveAs(name, session.ToSave(s.engine.Position().State))
	if err == nil {
		s.screen.note("Saved in " + path)
	}
	return err
}

func (s *textSession) restore(name string) error {
	if err := s.untraced("/restore"); err != nil {
		return err
	}
	state, path, err := s.saves.find(name)
	if err != nil {
		return err
	}
	state, err = session.ToRestore(s.game.DB, state)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if err := s.jump("/restore", state, s.version); err != nil {
		return err
	}
	s.screen.note("Restored from " + path)
	s.describeRoom()
	return nil
}

// jump puts the game at its prompt in another state, and perhaps another version.
func (s *textSession) jump(action string, state gac.State, to version) error {
	d := entry{Action: action, State: state[:]}
	if to.patches != s.patches {
		d.Version = to.patches
	}
	if _, err := s.do(d); err != nil {
		return err
	}
	s.version = to
	s.status = status{End: trace.EndPrompt, Prompt: s.usualPrompt(trace.EndPrompt), Room: state.Room()}
	s.explored.Walk(0, s.Room)
	return nil
}

func (s *textSession) restart(string) error {
	if err := s.untraced("/restart"); err != nil {
		return err
	}
	if s.AnySeed && s.input.person() {
		s.Seed = uint16(rand.Uint32())
	}
	first, err := s.do(entry{Action: "/restart", Seed: &s.Seed})
	if err != nil {
		return err
	}
	s.Room = 0
	return s.show(first)
}

func (s *textSession) transcript(path string) error {
	if strings.EqualFold(path, "off") {
		s.screen.note("The transcript is off.")
		return s.screen.log.close()
	}
	path = cmp.Or(path, "transcript.txt")
	if err := s.screen.log.open(path); err != nil {
		return err
	}
	s.screen.note("The transcript is going to " + path)
	return nil
}

func (s *textSession) drawMap(argument string) error {
	rooms := gamemap.New(s.game)
	switch strings.ToLower(argument) {
	case "":
		rooms = rooms.Seen(&s.explored.Explored, false)
	case "all":
	default:
		return errors.New("only the word all may follow /map")
	}
	const pipeWidth = 120
	s.screen.block(rooms.Layout().Text(s.Room, cmp.Or(s.screen.columns(), pipeWidth)))
	return nil
}

func (s *textSession) state(string) error {
	state := s.engine.Position().State
	s.screen.block(session.Describe(s.game, &state))
	return nil
}

func (s *textSession) hint(string) error {
	if err := s.atPrompt(); err != nil {
		return err
	}
	search, err := s.hints.For(s.game)
	if err != nil {
		return err
	}
	clearNotice := s.screen.notice("[thinking...]")
	hint, err := search(s.ctx, s.engine.Position().State)
	clearNotice()
	if err == nil {
		s.screen.note(hint)
	}
	return err
}

func (s *textSession) patch(argument string) error {
	if argument == "" {
		return errors.New("/patch needs a file, or the text of a patch")
	}
	if err := cmp.Or(s.untraced("/patch"), s.atPrompt()); err != nil {
		return err
	}
	patched, err := patching.FileOrText(disk.FS).Prepare(s.game, s.damage, argument)
	if err != nil {
		return err
	}
	state := s.engine.Position().State
	moved := state.Adapt(s.game.DB, patched.Game.DB)
	if err := s.jump("/patch", state, s.addVersion(s.patches+1, patched.Game, nil)); err != nil {
		return err
	}
	for _, warning := range patched.Warnings() {
		s.screen.note(warning)
	}
	s.screen.note("Patched.")
	if moved {
		s.describeRoom()
	}
	return nil
}

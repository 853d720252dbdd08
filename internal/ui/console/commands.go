package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/analysis/gamemap"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/load/engines"
)

// command is something that the player asks of this program, and not of the game.
type command struct {
	name, argument, help string
	do                   func(s *session, argument string) error
}

func commands() []command {
	return []command{
		{"undo", "[N]", "take back the last line, or N of them", (*session).undo},
		{"save", "[NAME]", "save the position as NAME.tap", (*session).save},
		{"restore", "[NAME]", "go to a saved position; with no name, the latest", (*session).restore},
		{"restart", "", "begin a new game", (*session).restart},
		{"transcript", "[FILE|off]", "add the game so far, and all that follows, to a file", (*session).transcript},
		{"map", "[all]", "draw the rooms that you have seen, or all of them", (*session).drawMap},
		{"state", "", "list the objects, markers and counters", (*session).state},
		{"hint", "", "suggest the next step, or say that the game cannot be won", (*session).hint},
		{"patch", "FILE|TEXT", "change the game and play on", (*session).patch},
		{"help", "", "show this list", (*session).help},
		{"quit", "", "leave, as Ctrl-D does", func(*session, string) error { return errQuit }},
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

func (s *session) command(line string) error {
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

func (s *session) help(string) error {
	s.screen.block(Help())
	return nil
}

func (s *session) undo(argument string) error {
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
		s.remind()
	}
	return nil
}

func (s *session) atPrompt() error {
	switch {
	case s.End == trace.EndPrompt:
		return nil
	case s.End.Waiting():
		return errors.New("answer the game's question first")
	}
	return errors.New("the game has ended: /undo first")
}

// untraced refuses a command that would leave a trace that cannot be replayed.
func (s *session) untraced(name string) error {
	if s.Trace != "" {
		return fmt.Errorf("%s cannot be used with --trace, which holds only what is typed into one game", name)
	}
	return nil
}

func (s *session) save(name string) error {
	if err := s.atPrompt(); err != nil {
		return err
	}
	// The game's own LOAD carries on inside its condition with these flags, and must not then complain.
	state := s.engine.Position().State
	state.SetFlags(state.Flags()&gac.FlagText | gac.FlagNewLine | gac.FlagMatched)
	path, err := s.saves.saveAs(name, state)
	if err == nil {
		s.screen.note("Saved in " + path)
	}
	return err
}

func (s *session) restore(name string) error {
	if err := s.untraced("/restore"); err != nil {
		return err
	}
	state, path, err := s.saves.find(name)
	if err != nil {
		return err
	}
	if s.game.DB.Room(int(state.Room())) == nil {
		return fmt.Errorf("%s: the position is in room %d, which this game does not have", path, state.Room())
	}
	// The game's own SAVE keeps the command that it was obeying.
	state.SetFlags(state.Flags()&gac.FlagText | gac.FlagNewLine)
	state.SetIt(cmp.Or(state.Noun2(), state.Noun1(), state.It()))
	state.SetVerb(0)
	state.SetAdverb(0)
	state.SetNoun1(0)
	state.SetNoun2(0)
	if err := s.jump("/restore", state, s.edition); err != nil {
		return err
	}
	s.screen.note("Restored from " + path)
	s.remind()
	return nil
}

// jump puts the game at its prompt in another state, and perhaps another edition.
func (s *session) jump(action string, state gac.State, to edition) error {
	d := deed{Action: action, State: state[:]}
	if to.patches != s.patches {
		d.Edition = to.patches
	}
	if _, err := s.do(d); err != nil {
		return err
	}
	s.edition = to
	s.standing = standing{End: trace.EndPrompt, Prompt: s.usualPrompt(trace.EndPrompt)}
	s.moveTo(state.Room())
	return nil
}

func (s *session) restart(string) error {
	if err := s.untraced("/restart"); err != nil {
		return err
	}
	if s.AnySeed && s.input.person() {
		s.Seed = uint16(rand.Uint32())
	}
	first, err := s.do(deed{Action: "/restart", Seed: &s.Seed})
	if err != nil {
		return err
	}
	s.Room = 0
	return s.show(first)
}

func (s *session) transcript(path string) error {
	if strings.EqualFold(path, "off") {
		s.screen.note("The transcript is off.")
		return s.screen.log.close()
	}
	path = cmp.Or(path, "transcript.txt")
	if err := disk.Distinct(path, append(s.inputs(), s.Trace)...); err != nil {
		return err
	}
	if err := s.screen.log.open(path); err != nil {
		return err
	}
	s.screen.note("The transcript is going to " + path)
	return nil
}

func (s *session) drawMap(argument string) error {
	rooms := gamemap.New(s.game)
	switch strings.ToLower(argument) {
	case "":
		rooms = rooms.Seen(&s.explored, false)
	case "all":
	default:
		return errors.New("only the word all may follow /map")
	}
	const pipeWidth = 120
	s.screen.block(rooms.Layout().Text(s.Room, cmp.Or(s.screen.columns(), pipeWidth)))
	return nil
}

func (s *session) state(string) error {
	state := s.engine.Position().State
	s.screen.block(engines.DescribeState(s.game, &state))
	return nil
}

// hintTime is how long the solver may look for a way to win.
const hintTime = 30 * time.Second

func (s *session) hint(string) error {
	if err := s.atPrompt(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(s.ctx, hintTime)
	defer cancel()
	clearNotice := s.screen.notice("[thinking...]")
	hint, err := s.hinter().Hint(ctx, s.engine.Position().State)
	if clearNotice(); err == nil {
		s.screen.note(hint.String())
	}
	return err
}

func (s *session) patch(argument string) error {
	if argument == "" {
		return errors.New("/patch needs a file, or the text of a patch")
	}
	if err := cmp.Or(s.untraced("/patch"), s.atPrompt()); err != nil {
		return err
	}
	patched, err := engines.Patched(s.game, argument)
	if err != nil {
		return err
	}
	// The interpreter would take a game of any size, but the Spectrum would not.
	if _, _, err := patched.DB.Fit(gac.MaxSize); err != nil {
		return err
	}
	state := s.engine.Position().State
	moved := state.Adapt(s.game.DB, patched.DB)
	if err := s.jump("/patch", state, s.addEdition(s.patches+1, patched)); err != nil {
		return err
	}
	for _, warning := range patched.Warnings {
		s.screen.note(warning.String())
	}
	s.screen.note("Patched.")
	if moved {
		s.remind()
	}
	return nil
}

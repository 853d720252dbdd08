package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/session"
	"github.com/zxgac/zxgac/internal/session/hinting"
)

// textSession is one run of Play.
type textSession struct {
	Options
	ctx     context.Context
	factory *engines.Factory
	screen  *screen
	input   input

	engine   trace.Engine
	saves    *saves
	explored session.Explored
	hints    session.Hints
	history  history
	typing   session.Typing
	// recording holds the trace until play ends, since undo can take any of it back. Without one, tracer is nil.
	recording spillBuffer
	tracer    *trace.Writer
	// versions has the game as it was opened, and after each patch.
	versions []version
	version
	status
}

// version is the game after some patches.
type version struct {
	patches  int
	game     *game.Game
	pictures *picture.Set
	// damage lists the records that could not be read, which a patch loses.
	damage gac.Damage
}

// status is where play has come to.
type status struct {
	End    trace.End
	Prompt string
	Room   uint16
	// Fault is set while the game stands at an error or a hang.
	Fault string `json:",omitempty"`
}

// addVersion keeps a game, in place of any with as many patches that undo has left behind.
func (s *textSession) addVersion(patches int, g *game.Game, damage gac.Damage) version {
	v := version{patches: patches, game: g, pictures: picture.NewSet(g.DB.Pictures), damage: damage}
	s.versions = append(s.versions[:patches], v)
	return v
}

// attach gives an engine the session's positions and its trace.
func (s *textSession) attach(engine trace.Engine) {
	engine.SetStore(s.saves)
	if s.Opcodes {
		engine.Observe(s.tracer.Step)
	}
}

func (s *textSession) begin() error {
	s.version = s.addVersion(0, s.factory.Game.Game, s.factory.Game.Damage)
	s.hints.Hinter = hinting.Solver
	s.saves = &saves{ctx: s.ctx, folder: s.Saves, supplied: s.factory.Game.Positions}
	engine, first, err := s.factory.Begin(s.Start, s.attach)
	if err != nil {
		return err
	}
	s.engine = engine
	if s.input.person() {
		s.screen.note("/help lists the commands that cost no turn. Ctrl-D leaves.")
	}
	if s.factory.Resumes(s.Start) && first.End == trace.EndPrompt && len(first.Rooms) == 0 {
		// The snapshot was taken after its room had been described.
		defer s.describeRoom()
	}
	return s.show(first)
}

var errQuit = errors.New("quit")

func (s *textSession) loop() error {
	for s.End.Waiting() || s.input.person() {
		line, err := s.input.read(s.ctx, s.currentPrompt())
		if err == nil {
			err = s.obey(strings.ReplaceAll(line, "\t", " "))
		}
		switch {
		case errors.Is(err, io.EOF), errors.Is(err, errQuit):
			return s.outcome()
		case s.ctx.Err() != nil:
			return s.ctx.Err()
		case s.screen.err != nil:
			return s.screen.err
		case err != nil && !s.input.person():
			return fmt.Errorf("%s: %w", s.input.place(), err)
		case err != nil:
			s.screen.note(err.Error())
		}
	}
	if unused := s.input.unused(); unused > 0 && s.Fault == "" {
		_ = s.screen.flush() // Play reports it
		fmt.Fprintf(s.Notes, "zxgac: %s: the game is over, with %s of the script left\n", s.input.place(), plaintext.Count(unused, "line"))
	}
	return s.outcome()
}

func (s *textSession) outcome() error {
	if s.Fault == "" {
		return nil
	}
	return Fault{errors.New(s.Fault)}
}

func (s *textSession) currentPrompt() string {
	return cmp.Or(strings.TrimSpace(s.Prompt), ">") + " "
}

func (s *textSession) obey(line string) error {
	line = strings.TrimSpace(line)
	if command, ok := strings.CutPrefix(line, "/"); ok {
		return s.command(command)
	}
	if s.input.person() {
		meant, undo, err := s.typing.Read(s.game, s.End, line)
		if err != nil {
			return err
		}
		if undo {
			return s.undo("")
		}
		line = meant
	}
	if !s.End.Waiting() {
		if strings.EqualFold(line, "restart") {
			return s.restart("")
		}
		s.screen.note(gameOverNote)
		return nil
	}
	codes, err := s.game.Charmap.Typed(line)
	if err == nil {
		_, err = trace.Keys(s.End, codes)
	}
	if err != nil {
		return err
	}
	typing := entry{Keys: codes}
	if s.End == trace.EndPrompt {
		typing.Action = line
	}
	record, err := s.do(typing)
	if err != nil {
		return err
	}
	if err := s.show(record); err != nil || !s.restartsAfter(record) {
		return err
	}
	return s.restart("")
}

// restartsAfter reports whether a new game follows a turn at once. A script or a trace ends with its game.
func (s *textSession) restartsAfter(r trace.Record) bool {
	return s.input.person() && s.tracer == nil && session.Restarted(s.game, r)
}

const gameOverNote = "The game has ended: /undo, /restore, /restart or /quit."

// show prints a record, and stands at its end.
func (s *textSession) show(r trace.Record) error {
	if s.tracer != nil {
		if loaded := s.saves.last.Loaded; loaded != nil {
			r.Loaded = (*gac.State)(loaded)
		}
		if err := s.tracer.Write(r); err != nil {
			return err
		}
	}
	s.End = r.End
	s.Fault = s.explain(r)
	if r.End == trace.EndHang {
		r = trace.Record{End: r.End, State: r.State}
	} else {
		s.visit(r)
	}
	for _, piece := range session.Reflow(s.game, r) {
		switch {
		case piece.Picture != 0:
			s.showPicture(piece.Picture)
		case piece.Hold != 0:
			s.input.pause(s.ctx, piece.Hold)
		default:
			s.screen.write(piece.Text)
		}
	}
	s.Prompt = ""
	if r.End.Waiting() {
		s.Prompt = s.screen.takeLine()
	}
	if r.Text == "" && r.Input == "" {
		s.Prompt = s.usualPrompt(r.End)
	}
	s.screen.endLine()
	if s.saves.tapeError != nil {
		s.screen.note(s.saves.tapeError.Error())
		s.saves.tapeError = nil
	}
	if !r.End.Waiting() && s.input.person() && !s.restartsAfter(r) {
		if s.Fault != "" {
			s.screen.note(s.Fault)
		}
		s.screen.note(gameOverNote)
	}
	return nil
}

// visit adds a turn's moves to the map.
func (s *textSession) visit(r trace.Record) {
	if s.saves.last.Loaded != nil {
		s.Room = 0
	}
	s.explored.Walk(s.Room, session.Route(s.game.DB, s.Room, r)...)
	s.Room = r.State.Room()
}

func (s *textSession) showPicture(number uint16) {
	if s.screen.colours != noColours && s.pictures.Has(number) {
		s.screen.picture(s.pictures.Image(number))
	}
}

// usualPrompt stands in for a question that the game asked before a snapshot was taken, or a jump made.
func (s *textSession) usualPrompt(end trace.End) string {
	number := gac.MessagePrompt
	switch end {
	case trace.EndName:
		return "Name of the position to save or load?"
	case trace.EndKey:
		number = gac.MessageAreYouSure
	}
	if message := s.game.DB.Message(number); message != nil {
		return plaintext.Printable(session.OneLine(s.game, message.Text))
	}
	return ""
}

// describeRoom says where the player is, as far as the player could see.
func (s *textSession) describeRoom() {
	state := s.engine.Position().State
	room := s.game.DB.Room(int(state.Room()))
	if room == nil || !state.Marker(gac.MarkerLitPlace) && !state.Marker(gac.MarkerHasLight) {
		return
	}
	s.showPicture(room.Picture)
	s.screen.write(session.OneLine(s.game, room.Text) + "\n")
}

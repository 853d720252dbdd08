package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/analysis/gamemap"
	"github.com/zxgac/zxgac/internal/analysis/solve"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/source"
)

const promptMessage, quitMessage = 240, 244

// session is one sitting at a game.
type session struct {
	Options
	ctx     context.Context
	factory *engines.Factory
	screen  *screen
	input   input

	engine   trace.Engine
	saves    *saves
	explored gamemap.Explored
	history  history
	// recording holds the trace until play ends, since undo can take any of it back. Without one, tracer is nil.
	recording spool
	tracer    *trace.Writer
	// editions has the game as it was opened, and after each patch.
	editions []edition
	edition
	standing
}

// edition is the game after some patches.
type edition struct {
	patches  int
	game     *game.Game
	pictures *picture.Set
	hinter   func() *solve.Hinter
}

// standing is where play has come to.
type standing struct {
	End    trace.End
	Prompt string
	Room   uint16
	// Fault is set while the game stands at an error or a hang.
	Fault string `json:",omitempty"`
}

// addEdition keeps a game, in place of any with as many patches that undo has left behind.
func (s *session) addEdition(patches int, g *game.Game) edition {
	e := edition{patches, g, picture.NewSet(g.DB.Pictures), sync.OnceValue(func() *solve.Hinter { return solve.NewHinter(g, source.Locate) })}
	s.editions = append(s.editions[:patches], e)
	return e
}

// attach gives an engine the session's positions and its trace.
func (s *session) attach(engine trace.Engine) {
	engine.SetStore(s.saves)
	if s.Opcodes {
		engine.Observe(s.tracer.Step)
	}
}

func (s *session) begin() error {
	s.edition = s.addEdition(0, s.factory.Game.Game)
	s.saves = &saves{ctx: s.ctx, folder: s.Saves}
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
		defer s.remind()
	}
	return s.show(first)
}

var errQuit = errors.New("quit")

func (s *session) loop() error {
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

func (s *session) outcome() error {
	if s.Fault == "" {
		return nil
	}
	return Fault{errors.New(s.Fault)}
}

func (s *session) currentPrompt() string {
	return cmp.Or(strings.TrimSpace(s.Prompt), ">") + " "
}

func (s *session) obey(line string) error {
	line = strings.TrimSpace(line)
	if command, ok := strings.CutPrefix(line, "/"); ok {
		return s.command(command)
	}
	if !s.End.Waiting() {
		s.screen.note(wayOn)
		return nil
	}
	codes, err := s.game.Charmap.Typed(line)
	if err == nil {
		_, err = trace.Keys(s.End, codes)
	}
	if err != nil {
		return err
	}
	typing := deed{Keys: codes}
	if s.End == trace.EndPrompt {
		typing.Action = line
	}
	record, err := s.do(typing)
	if err != nil {
		return err
	}
	return s.show(record)
}

const wayOn = "The game has ended: /undo, /restore, /restart or /quit."

// show prints a record, and stands at its end.
func (s *session) show(r trace.Record) error {
	if s.tracer != nil {
		if loaded := s.saves.last.Loaded; loaded != nil {
			r.Loaded = (*gac.State)(loaded)
		}
		if err := s.tracer.Write(r); err != nil {
			return err
		}
	}
	s.End, s.Fault = r.End, s.explain(r)
	if r.End == trace.EndHang {
		r = trace.Record{End: r.End, State: r.State}
	} else {
		s.visit(r)
	}
	for _, piece := range reflow(s.game, r) {
		switch {
		case piece.picture != 0:
			s.showPicture(piece.picture)
		case piece.hold != 0:
			s.input.pause(s.ctx, piece.hold)
		default:
			s.screen.write(piece.text)
		}
	}
	if s.Prompt = ""; r.End.Waiting() {
		s.Prompt = s.screen.takeLine()
	}
	if r.Text == "" && r.Input == "" {
		s.Prompt = s.usualPrompt(r.End)
	}
	s.screen.endLine()
	if s.saves.trouble != nil {
		s.screen.note(s.saves.trouble.Error())
		s.saves.trouble = nil
	}
	if !r.End.Waiting() && s.input.person() {
		if s.Fault != "" {
			s.screen.note(s.Fault)
		}
		s.screen.note(wayOn)
	}
	return nil
}

// visit adds a turn's moves to the map.
func (s *session) visit(r trace.Record) {
	if s.saves.last.Loaded != nil {
		s.Room = 0
	}
	// A room may be described from afar, but one line can also make several moves by the rooms' own exits.
	for _, room := range r.Rooms {
		if s.hasExit(s.Room, room) {
			s.moveTo(room)
		}
	}
	s.moveTo(r.State.Room())
}

func (s *session) hasExit(from, to uint16) bool {
	if room := s.game.DB.Room(int(from)); room != nil {
		for _, exit := range room.Exits {
			if exit.Room == to {
				return true
			}
		}
	}
	return false
}

func (s *session) moveTo(room uint16) {
	s.explored.Visit(s.Room, room)
	s.Room = room
}

func (s *session) showPicture(number uint16) {
	if s.screen.colours != noColours && s.pictures.Has(number) {
		s.screen.picture(s.pictures.Image(number))
	}
}

// usualPrompt stands in for a question that the game asked before a snapshot was taken, or a jump made.
func (s *session) usualPrompt(end trace.End) string {
	number := promptMessage
	switch end {
	case trace.EndName:
		return "Name of the position to save or load?"
	case trace.EndKey:
		number = quitMessage
	}
	if message := s.game.DB.Message(number); message != nil {
		return plaintext.Printable(strings.Join(strings.Fields(s.game.Charmap.Decode(shown(message.Text))), " "))
	}
	return ""
}

// remind says where the player is, as far as the player could see.
func (s *session) remind() {
	const lit, hasLight = 1, 2
	state := s.engine.Position().State
	room := s.game.DB.Room(int(state.Room()))
	if room == nil || !state.Marker(lit) && !state.Marker(hasLight) {
		return
	}
	s.showPicture(room.Picture)
	s.screen.write(strings.Join(strings.Fields(s.game.Charmap.Decode(shown(room.Text))), " ") + "\n")
}

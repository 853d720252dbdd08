package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/engines"
	"github.com/zxgac/zxgac/internal/files"
	"github.com/zxgac/zxgac/internal/picture"
	"github.com/zxgac/zxgac/internal/solve"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/world"
)

const promptMessage = 240

// session is one sitting at a game.
type session struct {
	Options
	ctx     context.Context
	factory *engines.Factory
	screen  *screen
	input   input

	engine   trace.Engine
	saves    *saves
	history  history
	explored world.Explored
	standing
}

// standing is what undo puts back besides the engine.
type standing struct {
	game     *source.Game
	pictures *picture.Set
	hinter   func() *solve.Hinter
	end      trace.End
	prompt   string
	room     uint16
	// fault is set while the game stands at an error or a hang.
	fault error
}

func (s *session) setGame(game *source.Game) {
	s.game, s.pictures = game, picture.NewSet(game.DB.Pictures)
	s.hinter = sync.OnceValue(func() *solve.Hinter { return solve.NewHinter(game) })
}

func (s *session) begin() error {
	s.setGame(s.factory.Game.Game)
	s.saves = &saves{ctx: s.ctx, folder: s.Saves}
	engine, first, err := s.factory.Begin(s.Start, func(engine trace.Engine) {
		engine.SetStore(s.saves)
		if s.Opcodes {
			engine.Observe(s.history.writer.Step)
		}
	})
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
	for s.end.Waiting() || s.input.person() {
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
	if unused := s.input.unused(); unused > 0 && s.fault == nil {
		_ = s.screen.flush() // Play reports it
		fmt.Fprintf(s.Notes, "zxgac: %s: the game is over, with %s of the script left\n", s.input.place(), count(unused, "line"))
	}
	return s.outcome()
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func (s *session) outcome() error {
	if s.fault == nil {
		return nil
	}
	return Fault{s.fault}
}

func (s *session) currentPrompt() string {
	return cmp.Or(strings.TrimSpace(s.prompt), ">") + " "
}

func (s *session) obey(line string) error {
	line = strings.TrimSpace(line)
	if command, ok := strings.CutPrefix(line, "/"); ok {
		return s.command(command)
	}
	if !s.end.Waiting() {
		s.screen.note(wayOn)
		return nil
	}
	codes, err := engines.Typed(s.game.Charmap, line)
	if err == nil {
		_, err = trace.Keys(s.end, codes)
	}
	if err != nil {
		return err
	}
	if s.end == trace.EndPrompt && line != "" {
		s.remember(line)
	}
	record, err := s.engine.Input(codes)
	if err != nil {
		return err
	}
	return s.show(record)
}

const wayOn = "The game has ended: /undo, /restore, /restart or /quit."

// show prints a record, and stands at its end.
func (s *session) show(r trace.Record) error {
	if err := s.history.record(r); err != nil {
		return err
	}
	s.end, s.fault = r.End, s.explain(r)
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
	if s.prompt = ""; r.End.Waiting() {
		s.prompt = s.screen.takeLine()
	}
	if r.Text == "" && r.Input == "" && r.End == trace.EndPrompt {
		s.prompt = s.usualPrompt()
	}
	s.screen.endLine()
	if s.saves.trouble != nil {
		s.screen.note(s.saves.trouble.Error())
		s.saves.trouble = nil
	}
	if !r.End.Waiting() && s.input.person() {
		if s.fault != nil {
			s.screen.note(s.fault.Error())
		}
		s.screen.note(wayOn)
	}
	return nil
}

// visit adds a turn's moves to the map.
func (s *session) visit(r trace.Record) {
	if s.saves.loaded {
		s.room, s.saves.loaded = 0, false
	}
	// A room may be described from afar, but one line can also make several moves by the rooms' own exits.
	for _, room := range r.Rooms {
		if s.hasExit(s.room, room) {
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
	s.explored.Visit(s.room, room)
	s.room = room
}

func (s *session) showPicture(number uint16) {
	if s.screen.colours != noColours && s.pictures.Has(number) {
		s.screen.picture(s.pictures.Image(number))
	}
}

func (s *session) usualPrompt() string {
	if message := s.game.DB.Message(promptMessage); message != nil {
		return files.Printable(strings.Join(strings.Fields(s.game.Charmap.Decode(shown(message.Text))), " "))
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

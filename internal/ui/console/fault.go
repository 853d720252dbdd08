package console

import (
	"fmt"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/source"
)

// explain puts an error or a hang into one line, and returns "" for any other record.
func (s *textSession) explain(r trace.Record) string {
	if r.End != trace.EndError && r.End != trace.EndHang {
		return ""
	}
	what := string(r.Reason)
	if r.End == trace.EndHang {
		what = "endless loop"
	}
	condition, running := s.game.DB.Condition(r.Cause)
	if fault := s.pictures.Fault(r.Picture); fault.Fatal() && (r.End == trace.EndHang || r.Reason == trace.ROMError) {
		return s.faultAt(source.Locate(s.game).WhereCommand(int(fault.Picture), fault.Command-1), fmt.Sprintf("%s: %v", what, fault))
	}
	if running {
		return s.faultAt(source.Locate(s.game).WhereCondition(r.Cause), fmt.Sprintf("%s in %s: %s", what, s.game.ConditionName(r.Cause), s.game.Quote(condition)))
	}
	switch r.Reason {
	case trace.RoomNotFound:
		what += fmt.Sprintf(": the player is in room %d, which is not defined", r.State.Room())
	case trace.MessageNotFound:
		what += ": the engine needs " + missingMessages(s.game.DB)
	default:
		what += fmt.Sprintf(" in %s, outside any condition", s.game.Numbered(gac.RefRoom, int(r.State.Room())))
	}
	return s.faultAt(game.Pos{}, what)
}

// missingMessages lists the undefined messages that the engine prints outside conditions.
func missingMessages(db *gac.Database) string {
	needed := []int{gac.MessagePrompt, gac.MessageCannot, gac.MessagePardon, gac.MessageDark, gac.MessageAlsoSee}
	list, joint := "message", " "
	for _, number := range needed {
		if db.Message(number) == nil {
			list = fmt.Sprint(list, joint, number)
			joint = " or "
		}
	}
	return list
}

func (s *textSession) faultAt(place game.Pos, what string) string {
	opened := s.factory.Game
	where := opened.Name
	switch {
	case place.Line == 0:
	case opened.Kind == gamefile.Source || place.File != "" && place.File != opened.Name:
		where = place.String()
	default:
		where += fmt.Sprintf(": line %d of its dump", place.Line)
	}
	return plaintext.Printable(where + ": " + what)
}

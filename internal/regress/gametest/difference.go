package gametest

import (
	"fmt"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/regress"
)

// maxShownFields is how many differences in the state a failure lists.
const maxShownFields = 12

func turnName(g *regress.Game, turn int, r *trace.Record) string {
	if turn == 0 {
		return "at the start"
	}
	return fmt.Sprintf("turn %d, %q", turn, g.Charmap.Decode(r.Input))
}

func sameEnd(want, got *trace.Record) bool {
	return want.End == got.End && (want.Reason == "" || strings.EqualFold(string(want.Reason), string(got.Reason)))
}

// samePicture trusts only a trace that has the optional fields to say that no picture was drawn.
func samePicture(want, got *trace.Record) bool {
	return want.Fired == nil || want.Picture == got.Picture
}

// matches reports whether a turn went as it was recorded.
func matches(want, got *trace.Record) bool {
	if !sameEnd(want, got) {
		return false
	}
	if want.End == trace.EndHang {
		return true
	}
	return squeeze(want.Text) == squeeze(got.Text) && samePicture(want, got) &&
		regress.Differing(regress.TracedFields, &want.State, &got.State) == nil
}

// differences puts into words how a turn differs from its record.
func differences(g *regress.Game, want, got *trace.Record) (lines []string) {
	change := func(what string, was, now any) {
		lines = append(lines, fmt.Sprintf("%s: was %v, now %v", what, was, now))
	}
	if !sameEnd(want, got) {
		change("end", regress.SpellEnd(want), regress.SpellEnd(got))
	}
	if want.End == trace.EndHang || got.End == trace.EndHang {
		return lines
	}
	if squeeze(want.Text) != squeeze(got.Text) {
		lines = append(lines, "text: "+g.Charmap.Decode(diffWords(want.Text, got.Text).marked))
	}
	if !samePicture(want, got) {
		change("picture", want.Picture, got.Picture)
	}
	fields := regress.Differing(regress.TracedFields, &want.State, &got.State)
	for _, f := range fields[:min(len(fields), maxShownFields)] {
		name := f.Name
		if f.Ref != gac.RefNone {
			name = g.Label(f.Ref, int(f.Number), game.BracketAlways)
		}
		change(name, f.Spell(&want.State), f.Spell(&got.State))
	}
	if len(fields) > maxShownFields {
		lines = append(lines, fmt.Sprintf("and %d more", len(fields)-maxShownFields))
	}
	return lines
}

package live

import (
	"maps"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/engine/original"
	"github.com/zxgac/zxgac/internal/engine/z80player"
)

// Labels names the engine's routines by their addresses, for a disassembly. The handler of an opcode is op_ and its
// name, with _p for a question mark. The player has the names of its source, but for the hooked places.
func (g *Game) Labels() map[uint16]string {
	l := &g.layout
	labels := map[uint16]string{}
	if l.isOriginal() {
		spell := strings.NewReplacer("?", "_p", "<", "less", ">", "greater", "=", "equal", "+", "add", "-", "subtract")
		for op := gac.OpAnd; op < gac.OpCount; op++ {
			labels[g.machine.Word(original.HandlerTable+2*uint16(op))] = "op_" + spell.Replace(strings.ToLower(op.String()))
		}
		maps.Copy(labels, original.Labels)
		labels[l.tableStop] = "table_stop"
	}
	maps.Copy(labels, map[uint16]string{
		gac.EntryAddress: "game_entry",
		l.Seeded:         "seeded",
		l.Step:           "dispatch",
		l.TableEnd:       "table_end",
		l.Print:          "print_code",
		l.Message:        "message_found",
		l.Describe:       "describe",
		l.Picture:        "draw_picture",
		l.HoldPoll:       "hold_poll",
		l.KeyPoll:        "key_poll",
		l.Prompt:         "prompt",
		l.Quit:           "quit_key",
		l.Name:           "file_name",
		l.Over:           "game_over",
		l.Again:          "play_again",
		l.Tape:           "tape_job",
		l.TapeError:      "tape_error",
		l.Fail:           "run_time_error",
	})
	taken := slices.Collect(maps.Values(labels))
	for address, name := range z80player.Labels(g.machine.Memory()) {
		if labels[address] == "" && !slices.Contains(taken, name) {
			labels[address] = name
		}
	}
	return labels
}

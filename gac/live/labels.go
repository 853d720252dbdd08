package live

import (
	"maps"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/engine/z80player"
)

const handlerTable = 0xA155

var originalLabels = map[uint16]string{
	0x6318: "vector_wait_key", 0x631B: "vector_test_break", 0x631E: "vector_print", 0x6321: "vector_cursor_place",
	0x6324: "vector_cursor_on", 0x6327: "vector_cursor_off", 0x632D: "vector_line", 0x6330: "vector_clear",
	0x6333: "vector_clock", 0x6336: "vector_draw", 0x6339: "vector_picture_editor",
	0x6364: "bgfill", 0x6369: "shade", 0x636E: "fill", 0x643C: "clamped_line", 0x64F7: "rectangle",
	0x6850: "find_called_picture", 0x68C2: "draw", 0x6C37: "draw_record", 0x6CB7: "draw_commands",
	0x70AA: "print_glyph", 0x7157: "wait_key", 0x72F9: "pop", 0x7315: "push", 0x7334: "empty_stack",
	0x74CA: "load_data_file", 0x7538: "print_message", 0x7649: "show_picture", 0x7669: "list_objects",
	0x778A: "print_wrapped", 0x7967: "run_table", 0x79B0: "place_objects", 0x79E3: "match_word",
	0x7A53: "classify_word", 0x7A64: "next_word", 0x7AE2: "find_local_table", 0x7B03: "run_local_and_low",
	0x7B2C: "complain", 0x7B3F: "set_up_game", 0x7B79: "take_exit", 0x7BA4: "begin_command", 0x7BD2: "ask",
	0x7C2F: "start", 0x7C42: "new_game", 0x7C5D: "turn", 0x7C73: "command_parsed", 0x8095: "save_runnable",
	0x81E1: "edit_line", 0x8526: "editor_entry", 0x85DC: "read_line", 0x864B: "is_separator",
	0x874F: "decode_text", 0x886C: "print_string", 0x8892: "print_number", 0x88FE: "ellipse",
	0x8A3F: "find_room", 0x8A59: "find_picture", 0x8A75: "find_record", 0x8AF4: "encode_text",
	0x8C2D: "compile_condition", 0x8C93: "list_condition", 0x8E8F: "read_name", 0x8EAC: "save_data_file",
}

// Labels names the engine's routines by their addresses, for a disassembly. The handler of an opcode is op_ and its
// name, with _p for a question mark. The player has the names of its source, but for the hooked places.
func (g *Game) Labels() map[uint16]string {
	l := &g.layout
	labels := map[uint16]string{}
	if l.isOriginal() {
		spell := strings.NewReplacer("?", "_p", "<", "less", ">", "greater", "=", "equal", "+", "add", "-", "subtract")
		for op := gac.OpAnd; op < gac.OpCount; op++ {
			labels[g.machine.Word(handlerTable+2*uint16(op))] = "op_" + spell.Replace(strings.ToLower(op.String()))
		}
		maps.Copy(labels, originalLabels)
		labels[l.tableStop] = "table_stop"
	}
	maps.Copy(labels, map[uint16]string{
		gac.EntryAddress: "game_entry", l.Seeded: "seeded", l.Step: "dispatch", l.TableEnd: "table_end",
		l.Print: "print_code", l.Message: "message_found", l.Describe: "describe", l.Picture: "draw_picture",
		l.HoldPoll: "hold_poll", l.KeyPoll: "key_poll", l.Prompt: "prompt", l.Quit: "quit_key", l.Name: "file_name",
		l.Over: "game_over", l.Again: "play_again", l.Tape: "tape_job", l.TapeError: "tape_error", l.Fail: "run_time_error",
	})
	taken := slices.Collect(maps.Values(labels))
	for address, name := range z80player.Labels(g.machine.Memory()) {
		if labels[address] == "" && !slices.Contains(taken, name) {
			labels[address] = name
		}
	}
	return labels
}

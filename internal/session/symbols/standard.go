package symbols

import (
	"maps"

	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/base/sysvar"
	"github.com/zxgac/zxgac/roms"
)

// entryPoints has the ROM's best-known routines, by their names in Logan and O'Hara's The Complete Spectrum ROM
// Disassembly, with _ in place of a hyphen.
var entryPoints = map[string]uint16{
	// Restarts and interrupts.
	"START": 0x0000, "ERROR_1": 0x0008, "PRINT_A_1": 0x0010, "GET_CHAR": 0x0018, "NEXT_CHAR": 0x0020, "FP_CALC": 0x0028,
	"BC_SPACES": 0x0030, "MASK_INT": 0x0038, "RESET": 0x0066,
	// The keyboard and the speaker.
	"KEY_SCAN": 0x028E, "KEYBOARD": 0x02BF, "K_TEST": 0x031E, "K_DECODE": 0x0333, "BEEPER": 0x03B5, "BEEP": 0x03F8,
	// Tapes.
	"SA_BYTES": 0x04C2, "SA_LD_RET": 0x053F, "LD_BYTES": 0x0556, "LD_EDGE_2": 0x05E3, "LD_EDGE_1": 0x05E7,
	"SAVE_ETC": 0x0605, "LD_BLOCK": 0x0802, "SA_CONTRL": 0x0970,
	// The screen and the printer.
	"PRINT_OUT": 0x09F4, "PO_STORE": 0x0ADC, "PO_FETCH": 0x0B03, "PO_ANY": 0x0B24, "PO_CHAR": 0x0B65, "PR_ALL": 0x0B7F,
	"PO_ATTR": 0x0BDB, "PO_MSG": 0x0C0A, "PO_TOKENS": 0x0C10, "PO_SCR": 0x0C55, "TEMPS": 0x0D4D, "CLS": 0x0D6B,
	"CLS_LOWER": 0x0D6E, "CL_ALL": 0x0DAF, "CL_SET": 0x0DD9, "CL_SC_ALL": 0x0DFE, "CL_SCROLL": 0x0E00, "CL_LINE": 0x0E44,
	"CL_ATTR": 0x0E88, "CL_ADDR": 0x0E9B, "COPY": 0x0EAC, "COPY_BUFF": 0x0ECD, "CLEAR_PRB": 0x0EDF, "COPY_LINE": 0x0EF4,
	// The editor, the main loop and channels.
	"EDITOR": 0x0F2C, "KEY_INPUT": 0x10A8, "NEW": 0x11B7, "START_NEW": 0x11CB, "MAIN_EXEC": 0x12A2, "MAIN_1": 0x12A9,
	"MAIN_4": 0x1303, "WAIT_KEY": 0x15D4, "INPUT_AD": 0x15E6, "OUT_CODE": 0x15EF, "PRINT_A_2": 0x15F2, "CHAN_OPEN": 0x1601,
	"MAKE_ROOM": 0x1655, "SET_MIN": 0x16B0, "LINE_ADDR": 0x196E, "RECLAIM_1": 0x19E5, "RECLAIM_2": 0x19E8, "OUT_NUM_1": 0x1A1B,
	// BASIC.
	"LINE_SCAN": 0x1B17, "STMT_LOOP": 0x1B28, "STMT_RET": 0x1B76, "LINE_RUN": 0x1B8A, "FIND_INT1": 0x1E94, "FIND_INT2": 0x1E99,
	"TEST_ROOM": 0x1F05, "FREE_MEM": 0x1F1A, "PAUSE": 0x1F3A, "PAUSE_1": 0x1F3D, "BREAK_KEY": 0x1F54, "PR_STRING": 0x203C,
	"SCANNING": 0x24FB, "LOOK_VARS": 0x28B2, "LET": 0x2AFF,
	// Graphics.
	"BORDER": 0x2294, "PIXEL_ADD": 0x22AA, "POINT_SUB": 0x22CB, "PLOT": 0x22DC, "PLOT_SUB": 0x22E5, "CIRCLE": 0x2320,
	"DRAW": 0x2382, "DRAW_LINE": 0x24B7,
	// The calculator.
	"STK_STORE": 0x2AB6, "STK_FETCH": 0x2BF1, "STACK_A": 0x2D28, "STACK_BC": 0x2D2B, "FP_TO_BC": 0x2DA2, "FP_TO_A": 0x2DD5,
	"PRINT_FP": 0x2DE3, "CALCULATE": 0x335B,
}

var standard, standardNames = makeStandard()

func makeStandard() (addresses map[string]uint16, names map[uint16]string) {
	addresses = sysvar.Names()
	maps.Copy(addresses, entryPoints)
	names = map[uint16]string{}
	for name, address := range addresses {
		names[address] = name
	}
	return addresses, names
}

// Standard lists the ROM's entry points and the system variables, whose names need no file.
func Standard() map[string]uint16 { return maps.Clone(standard) }

// StandardName returns the name of a system variable, or of an entry point that some ROM has, or else "".
func StandardName(rom roms.Kind, address uint16) string {
	// The built-in firmware has routines of its own from here on.
	const firmwareOwnCode = 0x2800
	if address < memmap.RAM && (rom == roms.Other || rom == roms.Builtin && address >= firmwareOwnCode) {
		return ""
	}
	return standardNames[address]
}

package original

import (
	"strings"

	"github.com/zxgac/zxgac/gac"
)

// Is reports whether memory holds the original engine, judged by the instructions that fetch its strings.
func Is(mem *gac.Memory) bool {
	const loadHL = 0x21
	return mem[NothingOperand-1] == loadHL && mem[FileNameOperand1-1] == loadHL && mem[TapeErrorOperand-1] == loadHL
}

// HasKey reports whether the engine's line input can take a code. It has no extended mode.
func HasKey(code byte) bool { return !strings.ContainsRune("[\\]{|}~\x7F", rune(code)) }

// CanType reports whether some keys give the parser these codes. It takes those above 60 for the ones 20 below.
func CanType(codes string) bool { return !strings.ContainsAny(codes, `[\]{|}`) }

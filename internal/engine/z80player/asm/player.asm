; The player: a free runtime for games of the Graphic Adventure Creator.
;
; Of the ROM it uses the interrupt (keys and FRAMES), the font and the two tape block routines.
; A routine may change any register but IY, unless its comment says that it keeps one.

        include "memory.asm"

        org stack_top
        include "language.asm"
        include "turn.asm"
        include "bytecode.asm"
        include "opcodes.asm"
        include "world.asm"
        include "records.asm"
        include "parser.asm"
        include "text.asm"
        include "screen.asm"
        include "keyboard.asm"
        include "tape.asm"
        include "errors.asm"
        include "picture.asm"
        include "line.asm"
        include "fill.asm"
        include "directory.asm"
        include "tables.asm"
        include "strings.asm"

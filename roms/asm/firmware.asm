; The firmware: a 16K ROM with the few routines that GAC adventures call, at the addresses where they expect them.
;
; Only jumps and the tape loader lie at Sinclair's addresses. The rest lies where a GAC game never runs on
; Sinclair's ROM, so that a snapshot's program counter tells which of the two it was taken on.

        include "variables.asm"

; Fills the gap up to an address with RST 28, so that a jump to anything that is not provided is reported.
at      macro address
        ds address-$, 0EFh
        endm

provide macro address, routine
        at address
        jp routine
        endm

        org 0
        provide 0000h, reset
        provide 0008h, report_error
        provide 0010h, print
        provide 0028h, not_provided
        provide 0038h, interrupt
        at 0066h
        retn
        provide 03B5h, beep
        provide 04C2h, save_block
save_trap equ 04D0h
        provide save_trap, send_block
        provide 0556h, load_block
        at 056Ch
        include "loader.asm"
        provide 075Ah, transfer_file
show_code equ 09F4h             ; the three addresses that a screen channel can hold
        provide show_code, route_code
want_two equ 0A6Dh
        provide want_two, take_first
want_one equ 0A87h
        provide want_one, route_last
        provide 0E00h, scroll
        provide 0E9Eh, line_address
        provide 1601h, route_stream
        provide 1A1Bh, print_number
        provide 1F54h, test_break
        provide 22B0h, pixel_address
        provide 22E5h, plot
        provide 24BAh, draw

        at 2800h
        include "start.asm"
        include "keyboard.asm"
        include "print.asm"
        include "colours.asm"
        include "screen.asm"
        include "graphics.asm"
        include "sound.asm"
        include "tape.asm"
        include "printer.asm"   ; new code goes last, since snapshots hold addresses in the rest

        at 386Eh
        ds font-$, 0FFh         ; programs use this as a table of interrupt vectors
        include "font.asm"

; The ZX Printer. A row of text is gathered as dots in the printer buffer, and sent when it ends or is full.

printer         equ 0FBh
motor_stop      equ 04h         ; written; bit 7 is the stylus
no_printer      equ 40h         ; read
paper_edge      equ 80h
next_dot        equ 01h

printer_stream  equ 3

; 1601. Opens stream A. For the printer it keeps B and leaves the channel's letter in C, as Sinclair's ROM does.
; The editor counts columns in B, and takes that letter, which is 80, as the width of a listing.
route_stream:
        cp printer_stream
        jp nz,open_stream
        push bc
        call open_stream
        pop bc
        ld c,'P'
        ret

; 09F4. Sends code A to the screen or to the printer.
route_code:
        ld hl,flags
        bit to_printer,(hl)
        jp z,screen_code
        cp ' '
        jr nc,buffer_character
        cp 0Dh
        jr z,print_row
        cp 06h
        jr z,_comma
        cp code_ink
        ret c
        cp code_tab+1
        ret nc
        jp screen_code          ; which waits for the parameters
_comma: call printer_column
        and 10h
        xor 10h
; Prints spaces up to column A.
printer_tab:
        ld b,a
        call printer_column
        neg
        add a,b
        and columns-1
        ret z
        ld b,a
_space: ld a,' '
        rst 10h
        djnz _space
        ret

; 0A87. Takes the last parameter of a control code. On the printer, AT chooses only the column.
route_last:
        ld hl,flags
        bit to_printer,(hl)
        jp z,take_last
        ld c,a
        ld de,show_code
        call redirect
        ld a,(pending_code)
        cp code_at
        ret c
        ld a,(first_parameter)
        jr nz,printer_tab
        ld a,c
        and columns-1
; Moves to column A.
set_printer_column:
        cpl
        add a,first_column+1
        ld (printer_position),a
        and a                   ; with carry set, the editor would add a line feed and count its columns afresh
        ret

; Returns the column in A: 32 if the row is full, and 0 if the variable was never set. Keeps BC and DE.
printer_column:
        ld a,first_column
        ld hl,printer_position
        sub (hl)
        cp columns+1
        ret c
        xor a
        ret

buffer_character:
        cp 0A5h
        jr c,_known
        ld a,'?'
        jp print
_known: push af
        call printer_column
        cp columns
        call z,print_row
        pop af
        call find_glyph
        call printer_column
        ld h,high printer_buffer
        ld l,a
        inc a
        call set_printer_column
_line:  ld a,(de)
        ld (hl),a
        inc de
        ld a,l
        add a,columns
        ld l,a
        jr nc,_line
        ret

; Prints the buffer and empties it.
print_row:
        di
        ld hl,printer_buffer
_line:  call print_dots
        jr nz,_stop
        inc l
        dec l
        jr nz,_line
_stop:  ld a,motor_stop
        out (printer),a
        ei
        xor a
        ld l,a
_clear: ld (hl),a
        inc l
        jr nz,_clear
        jr set_printer_column

; Prints the 32 bytes at HL as one line of dots, and moves L past them. Clears the zero flag if there is no printer.
print_dots:
        xor a
        out (printer),a
        ld c,paper_edge|no_printer
        call await_printer
        ret nz
        ld c,next_dot|no_printer
_byte:  ld e,(hl)
        ld b,8
_dot:   call await_printer
        ret nz
        ld a,e
        and 80h
        out (printer),a
        sla e
        djnz _dot
        inc l
        ld a,l
        and columns-1
        jr nz,_byte
        ret

; Waits for one of the signals in C. Clears the zero flag if it is the one for no printer.
await_printer:
        in a,(printer)
        and c
        jr z,await_printer
        and no_printer
        ret

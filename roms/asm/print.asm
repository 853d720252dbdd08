; Streams, characters and control codes. A position is held in BC as in S_POSN: B = 24 - row and C = 33 - column.

first_column    equ columns+1
code_ink        equ 10h
code_at         equ 16h
code_tab        equ 17h

; Sends what is printed to stream A, which is from -3 to 15.
open_stream:
        add a,a
        add a,low stream_zero
        ld l,a
        ld h,high stream_zero
        ld c,(hl)
        inc hl
        ld b,(hl)
        ld a,b
        or c
        jr z,_closed
        ld hl,(channels)
        add hl,bc
        dec hl
        ld (channel),hl
        ld bc,4
        add hl,bc
        ld a,(hl)
        ld hl,flags
        res to_printer,(hl)
        cp 'K'
        jr z,_lower
        cp 'S'
        jr z,_upper
        set to_printer,(hl)
        ret
_lower: res new_key,(hl)
        inc hl
        set in_lower,(hl)
        jp reset_colours
_upper: inc hl
        res in_lower,(hl)
        jp reset_colours
_closed:
        fail invalid_stream

; RST 10. Sends A to the routine that the open channel names. Keeps BC, DE and HL.
print:  push bc
        push de
        push hl
        ld hl,_done
        push hl
        ld hl,(channel)
        ld e,(hl)
        inc hl
        ld d,(hl)
        push de
        ret
_done:  pop hl
        pop de
        pop bc
        ret

; 1A1B. Prints BC in decimal. Keeps DE and HL.
print_number:
        push hl
        push bc
        pop hl
        call _digits
        pop hl
        ret
_digits:
        ld b,16
        xor a
_bit:   add hl,hl
        rla
        cp 10
        jr c,_small
        sub 10
        inc l
_small: djnz _bit
        push af
        ld a,h
        or l
        call nz,_digits
        pop af
        add a,'0'
        jp print

; Only a snapshot from the first firmware, which had no printer, can be in these three instructions.
        ld hl,flags
        bit to_printer,(hl)
        ret nz
; A screen channel takes a character or a control code.
screen_code:
        cp ' '
        jp nc,show_character
        cp 08h
        jr z,backspace
        cp 0Dh
        jr z,new_row
        cp 06h
        jr z,comma
        cp code_ink
        jp c,show_unknown
        cp code_tab+1
        jp nc,show_unknown
        ld (pending_code),a
        ld de,want_two
        cp code_at
        jr nc,redirect
        jr await_last

take_first:
        ld (first_parameter),a
await_last:
        ld de,want_one
; Makes DE the open channel's routine. Keeps A.
redirect:
        ld hl,(channel)
        ld (hl),e
        inc hl
        ld (hl),d
        ret

take_last:
        ld de,show_code
        call redirect
        ld c,a
        ld a,(pending_code)
        cp code_at
        jp c,change_colour
        ld a,(first_parameter)
        jr nz,tab
        cp rows-1
        jr nc,_range
        ld b,a
        ld a,columns-1
        sub c
        jr c,_range
        add a,2
        ld c,a
        ld a,rows
        sub b
        ld b,a
        call is_lower
        jr nz,_lower
        ld a,(lower_size)
        cp b
        jp nc,off_screen
_lower: call make_room
        jr set_position
_range: fail out_of_range

backspace:
        call get_position
        inc c
        ld a,c
        cp first_column+1
        jr nz,set_position
        ld a,b
        cp rows
        ret z
        inc b
        ld c,2
        jr set_position

new_row:
        call get_position
        call make_room
        dec b
        ld c,first_column
        jr set_position

comma:  call get_position
        ld a,first_column
        sub c
        and 10h
        xor 10h
; Prints spaces up to column A.
tab:    push af
        call get_position
        pop af
        add a,c
        dec a
        and columns-1
        ret z
        ld b,a
_space: ld a,' '
        rst 10h
        djnz _space
        ret

; Clears the zero flag if the lower screen is in use. Changes nothing else.
is_lower:
        push hl
        ld hl,screen_flags
        bit in_lower,(hl)
        pop hl
        ret

; Returns the position in BC and its address in HL. Keeps A and DE.
get_position:
        ld bc,(lower_position)
        ld hl,(lower_address)
        call is_lower
        ret nz
        ld bc,(upper_position)
        ld hl,(upper_address)
        ret

; Moves to position BC, and returns its address in HL. Keeps BC and DE.
set_position:
        push de
        push bc
        call is_lower
        jr z,_upper
        ld a,(lower_size)
        add a,b
        sub rows
        ld b,a
_upper: call line_address
        ld a,first_column
        sub c
        ld e,a
        ld d,0
        add hl,de
        pop bc
        pop de
store_position:
        call is_lower
        jr z,_upper
        ld (lower_position),bc
        ld (lower_address),hl
        ret
_upper: ld (upper_position),bc
        ld (upper_address),hl
        ret

show_unknown:
        ld a,'?'
; Shows character A: one of the font, a block graphic or a user's glyph. BASIC's keywords are not known.
show_character:
        cp 0A5h
        jr nc,show_unknown
        call find_glyph
        call get_position
        dec c
        jr nz,_on_row
        dec b
        ld c,columns
_on_row:
        inc c
        ld a,c
        cp first_column
        jr nz,_placed
        push de
        call make_room
        pop de
        call set_position
_placed:
        push bc
        push hl
        call ink_masks
_line:  ld a,(hl)
        and b
        ex de,hl
        xor (hl)
        ex de,hl
        xor c
        ld (hl),a
        inc de
        inc h
        ld a,h
        and 7
        jr nz,_line
        dec h
        call colour_cell
        pop hl
        pop bc
        inc hl
        dec c
        jr store_position

; Returns B = FF for OVER and C = FF for INVERSE, else 0. Keeps DE and HL.
ink_masks:
        ld a,(print_flags)
        ld bc,0
        bit over,a
        jr z,_inverse
        dec b
_inverse:
        bit inverse,a
        ret z
        dec c
        ret

; Returns in DE the eight bytes of character A.
find_glyph:
        ld de,(font_base)
        cp 80h
        jr c,_indexed
        ld de,(user_glyphs)
        sub 90h
        jr c,_quarters
_indexed:
        ld l,a
        ld h,0
        add hl,hl
        add hl,hl
        add hl,hl
        add hl,de
        ex de,hl
        ret
_quarters:                      ; bits 0 to 3 are top right, top left, bottom right and bottom left
        ld c,a
        ld de,glyph_scratch+8
        ld b,8
_line:  ld a,c
        dec b
        bit 2,b
        jr z,_top
        rrca
        rrca
_top:   and 3
        ld hl,_halves
        push de
        ld e,a
        call look_up
        pop de
        dec de
        ld (de),a
        inc b
        djnz _line
        ret
_halves: db 00h, 0Fh, 0F0h, 0FFh

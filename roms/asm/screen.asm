; Scrolling and clearing. Rows are counted up from the bottom one, which is 1.

; Scrolls if row B of a position lies past the end of its part of the screen, and returns the row to use. Keeps C.
; The upper screen scrolls without asking. The lower one grows, and pushes the upper one up if it meets its cursor.
make_room:
        call is_lower
        ld a,(lower_size)
        jr nz,_lower
        cp b
        ret c
        jr nz,off_screen
        inc b
        push bc
        ld b,rows-1
        call scroll
        pop bc
        push bc
        call row_colours        ; the new row takes the last one's colours, which takes the lower screen's back
        ld c,(hl)
        ld a,(attributes+(rows-1)*columns)
        call fill_row
        ld a,c
        ld hl,attributes+(rows-1)*columns
        call fill_row
        pop bc
        ret
_lower: dec b
        jr z,off_screen
        add a,b
        inc b
        cp rows
        ret nc
        push bc
        ld hl,lower_size
        ld b,(hl)
        inc (hl)
        ld a,(hl)
        ld hl,upper_position+1
        cp (hl)
        jr c,_grow
        inc (hl)
        ld b,rows-1
_grow:  call scroll
        ld hl,screen_flags
        res in_lower,(hl)
        ld bc,(upper_position)
        call set_position
        ld hl,screen_flags
        set in_lower,(hl)
        pop bc
        jr make_room

off_screen:
        fail out_of_screen

; 0E00. Moves the bottom B rows up by one, and blanks the last.
scroll: inc b
_row:   ld a,b
        dec a
        jr z,clear_row
        push bc
        call line_address
        push hl
        dec b
        call line_address
        pop de
        call copy_row
        pop bc
        djnz _row
        ret

; Returns in HL the colours of row B. Keeps BC.
row_colours:
        call line_address
        jp attribute_address

; Copies the row of cells at HL to the one at DE.
copy_row:
        ld a,8
_line:  push de
        push hl
        ld bc,columns
        ldir
        pop hl
        pop de
        inc d
        inc h
        dec a
        jr nz,_line
        dec d
        dec h
        call attribute_address
        ex de,hl
        call attribute_address
        ex de,hl
        ld c,columns
        ldir
        ret

; Blanks the bottom B rows.
clear_rows:
        call clear_row
        djnz clear_rows
        ret

; Blanks row B, in the lasting colours or, in the lower screen, the border's. Keeps BC.
clear_row:
        call line_address
        ld d,8
        xor a
_line:  call fill_row
        inc h
        dec d
        jr nz,_line
        call row_colours
        ld a,(border_colours)
        call is_lower
        jr nz,fill_row
        ld a,(lasting_colours)
; Writes A to the 32 bytes at HL. Keeps all but E.
fill_row:
        push hl
        ld e,columns
_byte:  ld (hl),a
        inc l
        dec e
        jr nz,_byte
        pop hl
        ret

; Blanks the lower screen, and gives all but two of its rows back to the upper one.
clear_lower:
        ld a,2
        call open_stream
        ld a,(lower_size)
        ld b,a
        call clear_rows
        xor a
        call open_stream
        ld a,2
        ld (lower_size),a
        ld b,a
        call clear_rows
        ld bc,256*(rows-1)+first_column
        jp set_position

; 0E9E. Returns in HL the address of row B, and in D its number from the top. Keeps BC and E.
line_address:
        ld a,rows
        sub b
        ld d,a
        and 18h
        add a,high bitmap
        ld h,a
        ld a,d
        and 7
        rrca
        rrca
        rrca
        ld l,a
        ret

; Fills. They are no floods: each paints the clear runs that cross its column, upwards and then downwards.

draw_fill:
        ld hl,0FFFFh
        jr fill
draw_background:
        ld hl,0000h
        jr fill
draw_shade:
        ld hl,55AAh
; Fills from BC with pattern L on even y and H on odd.
fill:   ld (fill_pattern),hl
        call aim_fill
        call forget_span
        call fill_line
        ret nz
        push bc
_up:    inc b
        ld a,b
        cp top_y+1
        jr nc,_turn
        call fill_line
        jr z,_up
_turn:  pop bc
        call forget_span
_down:  dec b
        ld a,b
        cp bottom_y
        ret c
        call fill_line
        jr z,_down
        ret

forget_span:
        ld hl,00FFh
        ld (fill_span),hl
        ret

; Works out all that depends on x = C, and points the two scans at as many steps as there are bytes on each side.
aim_fill:
        ld a,c
        and 7
        add a,low pixel_bits
        ld l,a
        ld h,high pixel_bits
        ld a,(hl)
        ld (fill_bit),a
        add a,a
        dec a
        ld (fill_right),a
        ld a,c
        rrca
        rrca
        rrca
        and columns-1
        ld (fill_column),a
        add a,a                 ; a step is four bytes of code
        add a,a
        ld e,a
        ld d,0
        ld hl,scan_right
        add hl,de
        ld (call_right+1),hl
        ld hl,scan_left_end
        sbc hl,de
        ld (call_left+1),hl
        ret

; Paints the clear run at y = B, and sets the zero flag if there is one. Keeps B.
fill_line:
        ld a,top_y
        sub b
        cp rows*8
        jr c,_on_screen
        or a
        ret
_on_screen:
        ld c,b
        ld b,a
        ld a,(fill_column)
        call pixel_address
        ld b,c
        ld a,(fill_bit)
        and (hl)
        ret nz
        push bc
        ld de,(fill_pattern)
        rr b
        jr nc,_even
        ld e,d
_even:  ld a,(fill_right)
        and (hl)
        ld c,a                  ; this byte's pixels to the right
        xor (hl)
        ld d,a                  ; and to the left
        ld b,high clear_from_left
        ld a,(bc)
        ld b,a
        ld a,d
        dec a                   ; these three leave the clear bits at the right of D
        or d
        xor d
        and b
        and e
        or (hl)
        ld (hl),a
        ld b,l
        ld a,d
        or a
call_left:
        call z,scan_left
        jr z,_left_done
        inc d
        dec d
        jr nz,_left_done
        ld d,a
        dec a
        or d
        xor d
        jr z,_left_full
        and e
        or d
        ld (hl),a
        dec l
_left_full:
        inc l
_left_done:
        ld d,l
        ld l,b
        ld a,c
        or a
        jr nz,colour_run
call_right:
        call scan_right
        jr z,colour_run
        ld c,a
        ld b,high clear_from_left
        ld a,(bc)
        or a
        jr z,_right_full
        and e
        or c
        ld (hl),a
        inc l
_right_full:
        dec l
; Colours the cells from low address D to HL, unless the last line has done so. Fills take no notice of contrast.
colour_run:
        ld bc,(fill_span)
        ld a,d
        cp c
        jr c,_colour
        ld a,b
        cp l
        jr nc,_done
_colour:
        ld c,d
        ld b,l
        ld (fill_span),bc
        ld a,l
        sub d
        ld b,a
        inc b
        call attribute_address
        ld de,(pen)
_cell:  ld a,(hl)
        and e
        or d
        ld (hl),a
        dec l
        djnz _cell
_done:  pop bc
        xor a
        ret

; Given A = 0, these write E over clear bytes. They return the first other byte in A, or zero at the screen's edge.
scan_left:
        rept columns-1
        dec l
        or (hl)
        ret nz
        ld (hl),e
        endm
scan_left_end:
        ret

scan_right:
        rept columns-1
        inc l
        or (hl)
        ret nz
        ld (hl),e
        endm
        ret

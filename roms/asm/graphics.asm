; Points and lines. x runs rightwards, and y upwards from the 22nd row.
; GAC's pictures can nest until the stack is all but used up, so these take no more of it than Sinclair's.

top_y           equ 175

; 22B0. Returns in HL the byte of x = C on screen line A, in A the place of its bit from the left, and the line in B.
; Keeps C and DE.
pixel_address:
        ld b,a
        and 38h
        add a,a
        add a,a
        ld l,c
        srl l
        srl l
        srl l
        or l
        ld l,a
        ld a,b
        and 0C0h
        rrca
        rrca
        rrca
        add a,high bitmap
        ld h,a
        ld a,b
        and 7
        or h
        ld h,a
        ld a,c
        and 7
        ret

; 22E5. Plots x = C, y = B, with heed to OVER and INVERSE.
plot:   ld (last_point),bc
        ld a,top_y
        sub b
        jr c,off_paper
        call pixel_address
        ld b,a
        inc b
        ld e,1
_bit:   rrc e
        djnz _bit
        call ink_masks
        ld a,(hl)
        and b
        xor c
        cpl
        ld b,e
        call merge_field
        jp colour_cell

off_paper:
        fail out_of_range

; 24BA. Draws from the last point, which is not plotted again, by C across and B up or down.
; E and D are the steps that give those their directions. Keeps DE, but not the other register set.
draw:   ld h,0                  ; HL is a step along the longer axis
        ld l,e
        ld a,c
        cp b
        jr nc,_shallow
        ld h,d
        ld l,0
        ld c,b
        ld b,a
_shallow:
        ld a,c                  ; C is the longer span and B the shorter
        or a
        ret z
        push hl
        ld h,c                  ; H counts steps, and L is how far the line has drifted from them
        ld l,c
        srl l
_step:  ld a,l
        add a,b
        jr c,_diagonal
        cp c
        jr nc,_diagonal
        ld l,a
        exx
        pop de
        push de
        jr _move
_diagonal:
        sub c
        ld l,a
        push de
        exx
        pop de
_move:  ld bc,(last_point)
        ld a,b
        add a,d
        ld b,a
        ld a,c
        add a,e
        ld c,a
        sbc a,a                 ; adding -1 must carry, and adding 0 or 1 must not
        xor e
        jp m,off_paper
        call plot
        exx
        dec h
        jr nz,_step
        pop hl
        ret

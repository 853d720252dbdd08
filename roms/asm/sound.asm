; The loudspeaker.

ear_out         equ 10h
mic_out         equ 08h

; 03B5. Sounds DE+1 cycles, each of about 8*HL+236 T-states.
beep:   di
        call border_colour
        or mic_out
        inc de
_cycle: call _half
        call _half
        dec de
        ld c,a
        ld a,d
        or e
        ld a,c
        jr nz,_cycle
        ei
        ret
_half:  xor ear_out
        out (ula),a
        push hl
        ld bc,-9                ; a lap takes 36 T-states
_lap:   add hl,bc
        ld (0),a                ; only to take time
        jr c,_lap
        pop hl
        ret

border_colour:
        ld a,(border_colours)
        and paper_bits
        rra
        rra
        rra
        ret

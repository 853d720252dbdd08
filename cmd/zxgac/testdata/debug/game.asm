        org 8000h
Start:  di
        ld sp,0
        ld a,0FEh
        ld i,a
        im 2
        ld hl,tick
        ld (0FEFFh),hl
        ei
main.loop:
        halt
        call move
        call face
        jr main.loop
move:   ld a,0DFh               ; P moves right
        in a,(0FEh)
        rra
        ret c
        ld hl,counter
        inc (hl)
        ret
face:   ld b,100
.wait:  djnz .wait
        ld a,(counter)
        ld (4000h),a
        ld a,38h
        ld (5800h),a
done?:  ret
tick:   push hl
        ld hl,frame
        inc (hl)
        pop hl
        ei
        ret
counter: db 0
frame:  db 0
start:  db 'A'
LIVES   equ 3
        end Start

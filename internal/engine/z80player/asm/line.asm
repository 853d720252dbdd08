; Points, lines, rectangles and ellipses. A point is a register pair, with y in the high register.

; Plots BC, and returns its address in HL and its bit in C. Keeps DE.
draw_plot:
        ld a,top_y
        sub b
        jp c,out_of_range
        ld b,a
        ld a,c
        and 7
        add a,low pixel_bits
        ld l,a
        ld h,high pixel_bits
        ld a,c
        ld c,(hl)
        rrca
        rrca
        rrca
        and columns-1
        call pixel_address
        ld a,(hl)
        or c
        ld (hl),a
        jp colour_cell

; Returns in HL the address of byte A on screen line B. Keeps BC and DE.
pixel_address:
        ld l,a
        ld a,b
        and 38h
        add a,a
        add a,a
        or l
        ld l,a
        ld a,b
        rrca
        rrca
        rrca
        xor b
        and 18h
        xor b
        and 1Fh
        or high bitmap
        ld h,a
        ret

; Draws each side in GAC's direction, which shows when a corner is below the picture.
draw_rectangle:
        ld h,d
        ld l,c                  ; (x1,y2)
        push bc
        push de
        push hl
        ld d,b
        ld e,c
        ld b,h
        call draw_line          ; (x1,y2) to (x1,y1)
        pop de
        pop bc
        push bc
        call draw_line          ; (x2,y2) to (x1,y2)
        pop de
        pop bc
        push bc
        ld c,e
        push bc
        call draw_line          ; (x2,y1) to (x2,y2)
        pop de
        pop bc                  ; and (x1,y1) to (x2,y1)

; Draws from BC to DE. Only the end is kept inside the picture.
draw_line:
        ld a,d
        call clamp_y
        ld l,0                  ; the octant: 2 for downwards, 4 for leftwards, 8 for steep
        sub b
        jr nc,_up
        neg
        set 1,l
_up:    ld d,a
        ld a,e
        sub c
        jr nc,_right
        neg
        set 2,l
_right: ld e,a
        cp d
        jr nc,_shallow
        ld e,d
        ld d,a
        set 3,l
_shallow:                       ; E is the long span and D the short
        ld a,e
        or a
        jr z,draw_plot_only
        ld a,l
        add a,low octants
        ld l,a
        ld h,high octants
        ld a,(hl)
        inc l
        ld h,(hl)
        ld l,a
        push hl
        push de
        ld l,e                  ; a point costs GAC 15 units
        ld h,0
        ld d,h
        add hl,hl
        add hl,hl
        add hl,hl
        add hl,hl
        sbc hl,de
        ex de,hl
        call spend
        pop de
        call draw_plot
        ld b,e
        ld a,e                  ; how much may be taken off before a diagonal step is due
        dec a
        srl a
        ex af,af'
        ret                     ; to the octant
draw_plot_only:
        jp draw_plot

; Keeps y in A inside the picture.
clamp_y:
        cp bottom_y
        jr c,_low
        cp top_y
        ret c
        ld a,top_y
        ret
_low:   ld a,bottom_y
        ret

rightwards      equ 0
leftwards       equ 1
upwards         equ 2
downwards       equ 3

; Moves pixel C of address HL by one, and jumps if that takes it into another cell.
move    macro direction, crossed
        if direction = rightwards
        rrc c
        jr nc,$+5
        inc l
        endif
        if direction = leftwards
        rlc c
        jr nc,$+5
        dec l
        endif
        if direction = upwards
        ld a,h
        dec h
        and 7
        jr nz,$+7
        call cross_up
        endif
        if direction = downwards
        inc h
        ld a,h
        and 7
        jr nz,$+7
        call cross_down
        endif
        jr crossed
        endm

cross_up:
        ld a,l
        sub columns
        ld l,a
        ret c
        ld a,h
        add a,8
        ld h,a
        ret

cross_down:
        ld a,l
        add a,columns
        ld l,a
        ret c
        ld a,h
        sub 8
        ld h,a
        ret

; Takes B steps along one axis, with D in every E of them along the other too. A cell is coloured as it is entered.
octant  macro along, across
        local again, straight, plot, corner, entered
again:  ex af,af'
        sub d
        jr nc,straight
        add a,e
        ex af,af'
        move across, corner
        ex af,af'
straight:
        ex af,af'
        move along, entered
plot:   ld a,(hl)
        or c
        ld (hl),a
        djnz again
        ret
corner: move along, entered
entered:
        call colour_cell
        jr plot
        endm

right_up:       octant rightwards, upwards
right_down:     octant rightwards, downwards
left_up:        octant leftwards, upwards
left_down:      octant leftwards, downwards
up_right:       octant upwards, rightwards
down_right:     octant downwards, rightwards
up_left:        octant upwards, leftwards
down_left:      octant downwards, leftwards

; Draws round BC, with radii that reach DE: eight chords to a quadrant, from the side towards the pole.
draw_ellipse:
        ld (centre),bc
        ld a,d
        sub b
        jr nc,_height
        neg
_height:
        push af
        ld a,e
        sub c
        jr nc,_width
        neg
_width: ld ix,chord_offsets
        ld (ix+0),a
        ld (ix+1),0
        ld hl,cosines
        call scale_offsets
        pop af
        ld ix,chord_offsets+1
        ld hl,sines
        call scale_offsets
        xor a
        call draw_quadrant
        ld a,2
        call draw_quadrant
        ld a,3
        call draw_quadrant
        ld a,1
draw_quadrant:
        ld (quadrant),a
        ld ix,chord_offsets
        call chord_end
        ld a,8
_chord: push af
        ld b,d
        ld c,e
        call chord_end
        push de
        call draw_line
        pop de
        pop af
        dec a
        jr nz,_chord
        ret

; Scales radius A by the eight fractions at HL, into every second byte after IX.
scale_offsets:
        ld e,a
        ld c,8
_offset:
        ld a,(hl)
        inc hl
        push hl
        call scale
        pop hl
        inc ix
        inc ix
        ld (ix+0),a
        dec c
        jr nz,_offset
        ret

; In 256ths, at each eighth of a right angle.
cosines: db 251, 237, 213, 181, 142, 98, 50, 0
sines:  db 50, 98, 142, 181, 213, 237, 251, 255

; Returns in DE the point at the offsets at IX, squashed onto the picture's edge if need be, and moves IX on. Keeps BC.
chord_end:
        ld de,(centre)
        ld hl,(quadrant)
        ld a,e
        call offset
        ld e,a
        ld a,d
        call offset
        call clamp_y
        ld d,a
        ret

; Adds the byte at IX to A, or subtracts it if the next bit of L is set, and stops at 0 and 255.
offset: ld h,(ix+0)
        inc ix
        rr l
        jr c,_less
        add a,h
        ret nc
        sbc a,a
        ret
_less:  sub h
        ret nc
        xor a
        ret

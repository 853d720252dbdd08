; Running a picture's commands, and the pen's colours. x runs rightwards and y upwards.

top_y           equ 175
bottom_y        equ 48
black_on_white  equ 38h
ink_bits        equ 07h
paper_bits      equ 38h
bright_bit      equ 40h
flash_bit       equ 80h
transparent     equ 8
contrast        equ 9
deepest_call    equ 15          ; one more overflows GAC's stack

; A tree of CALLs that would keep GAC busy for 20,000 frames counts as a hang, though we could finish sooner.
; Costs are GAC's, in units of 50 T-states.
patience_high   equ 01AAh
patience_low    equ 9000h

; Blanks the top 16 rows. PUSH is the quickest way to write memory.
clear_picture:
        di
        ld (saved_sp),sp
        ld hl,black_on_white*257
        ld sp,attributes+picture_rows*columns
        ld bc,16*256+2
_area:  rept 16
        push hl
        endm
        djnz _area
        ld hl,0
        ld sp,bitmap+picture_rows*columns*8
        ld b,128
        dec c
        jr nz,_area
        ld sp,(saved_sp)
        ei
        ret

; Draws the picture whose record is at HL.
draw_picture:
        ld de,black_on_white*256
        ld (pen),de
        ld de,black_on_white    ; and no contrast
        ld (pen_colours),de
        ld de,patience_low
        ld (time_left),de
        ld de,patience_high
        ld (time_left+2),de
        ld a,deepest_call+1
        ld (calls_left),a
run_picture:
        ld de,4
        add hl,de
        ld a,(hl)
        or a
        ret z
        ld b,a
        inc hl
_command:
        push bc
        ld a,(hl)
        inc hl
        cp command_count
        jp nc,bad_picture
        ld e,a
        add a,a
        add a,a
        add a,e
        ld e,a
        ld d,0
        ld ix,commands
        add ix,de
        push hl
        ld e,(ix+0)
        add hl,de
        ex (sp),hl
        ld e,(ix+1)
        ld d,(ix+2)
        push hl
        call spend
        pop hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        ld l,(ix+3)
        ld h,(ix+4)
        call jump_hl
        pop hl
        pop bc
        djnz _command
        ret

; A handler gets its operands in C, B, E and D, so that a point is x in the low register and y in the high.
command macro size, cost, handler
        db size
        dw cost, handler
        endm

commands:
        command 0, 4, do_nothing
        command 1, 112, draw_border
        command 2, 19, draw_plot
        command 4, 2404, draw_ellipse
        command 2, 40, draw_fill
        command 2, 4000, draw_background
        command 2, 40, draw_shade
        command 2, 20, draw_call
        command 4, 64, draw_rectangle
        command 4, 19, draw_line
        rept 6
        command 0, 4, do_nothing
        endm
        command 1, 20, draw_ink
        command 1, 20, draw_paper
        command 1, 20, draw_flash
        command 1, 20, draw_bright
command_count   equ ($-commands)/5

; Takes DE from the time that is left. Keeps BC and DE.
spend:  ld hl,(time_left)
        or a
        sbc hl,de
        ld (time_left),hl
        ret nc
        ld hl,(time_left+2)
        dec hl
        ld (time_left+2),hl
        bit 7,h
        ret z
        jp bad_picture

draw_call:
        ld d,b
        ld e,c
        call find_picture
        ret nc
        ex de,hl
        ld hl,calls_left
        dec (hl)
        jp z,bad_picture
        ex de,hl
        call run_picture
        ld hl,calls_left
        inc (hl)
        ret

; The text window takes the border's colour, with white or black ink.
draw_border:
        ld a,c
        and 7
        out (ula),a
        add a,a
        add a,a
        add a,a
        cp 4*8
        jr nc,_light
        or ink_bits
_light: ld (border_colours),a
        ld (text_colours),a
        ld hl,attributes+picture_rows*columns
        ld b,(rows-picture_rows)*columns/16
_cells: rept 16
        ld (hl),a
        inc l
        endm
        djnz _cells
        ret

draw_flash:
        ld b,flash_bit
        jr set_switch
draw_bright:
        ld b,bright_bit
set_switch:
        ld a,c
        cp transparent
        jr z,set_field
        cp 2
        jp nc,out_of_range
        neg
        ld e,a
        jr set_field

draw_ink:
        ld b,ink_bits
        jr set_colour
draw_paper:
        ld b,paper_bits
set_colour:
        ld a,c
        cp contrast+1
        jp nc,out_of_range
        add a,a
        add a,a
        add a,a
        or c
        ld e,a
        ld hl,pen_contrast
        ld a,c
        cp contrast
        call switch_field
; Gives field B of the pen the bits of E, or leaves it to each cell if C is 8 or 9.
set_field:
        ld hl,pen
        ld a,c
        cp transparent
        call switch_field
        cpl
        ld d,a                  ; the bits that a cell is given
        ld hl,pen_colours
        ld a,e
        xor (hl)
        and b
        xor (hl)
        ld (hl),a
        and d
        ld (pen+1),a
        ret

; Clears the bits B of the byte at HL on carry, else sets them. Returns the byte in A.
switch_field:
        ld a,(hl)
        jr c,_clear
        or b
        ld (hl),a
        ret
_clear: or b
        xor b
        ld (hl),a
        ret

; Colours the cell of pixel address HL. Keeps BC, DE and HL.
colour_cell:
        push hl
        push de
        ld a,h
        rrca
        rrca
        rrca
        and 3
        or high attributes
        ld h,a
        ld de,(pen)
        ld a,(hl)
        and e
        or d
        ld (hl),a
        ld a,(pen_contrast)
        or a
        call nz,add_contrast
        pop de
        pop hl
        ret

; Makes the fields A of the cell at HL black or white: first the paper against the ink, then the reverse.
add_contrast:
        ld e,a
        and paper_bits
        jr z,_ink
        or (hl)
        bit 2,a
        jr z,_paper
        xor paper_bits
_paper: ld (hl),a
_ink:   ld a,e
        and ink_bits
        ret z
        or (hl)
        bit 5,a
        jr z,_store
        xor ink_bits
_store: ld (hl),a
        ret

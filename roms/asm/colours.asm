; The colours that characters and points are given.

ink_bits        equ 07h
paper_bits      equ 38h
transparent     equ 8
contrast        equ 9

; Goes back to the lasting colours, or in the lower screen to the border's.
reset_colours:
        ld a,(print_flags)
        and 0AAh
        ld hl,(border_colours)
        ld h,0
        call is_lower
        jr nz,_store
        ld l,a
        rrca
        or l
        ld hl,(lasting_colours)
_store: ld (print_flags),a
        ld (colours),hl
        ret

; Obeys control code A, which is INK, PAPER, FLASH, BRIGHT, INVERSE or OVER, with value C.
change_colour:
        sub code_ink
        ld e,a
        ld hl,_fields
        call look_up
        ld b,a
        ld a,e
        cp 2
        jr c,_colour
        cp 4
        ld a,c
        jr c,_switch
        cp 2
        jr nc,_invalid
        ld hl,print_flags
        neg
        jr merge_field
_switch:
        xor transparent
        jr z,_value
        ld a,c
        cp 2
        jr nc,_invalid
        neg
        jr _value
_colour:
        ld a,c
        cp contrast+1
        jr nc,_invalid
        push bc
        ld b,1 shl contrast_ink
        dec e
        jr nz,_contrast
        ld b,1 shl contrast_paper
_contrast:
        add a,-contrast
        sbc a,a
        ld hl,print_flags
        call merge_field
        pop bc
        ld a,c
        cp transparent
        jr z,_mask
        jr c,_plain
        ld a,b                  ; white if the other field is dark, else black
        cpl
        and 24h
        ld hl,colours
        and (hl)
        sub 1
        sbc a,a
        jr _value
_plain: add a,a                 ; the colour in both fields, of which B picks one
        add a,a
        add a,a
        or c
_value: ld hl,colours
        call merge_field
_mask:  ld a,c
        add a,-transparent
        sbc a,a
        ld hl,kept_colours
        jr merge_field
_invalid:
        fail invalid_colour
_fields: db ink_bits, paper_bits, 80h, 40h, 1 shl inverse, 1 shl over

; Copies the bits B of A into the byte at HL.
merge_field:
        xor (hl)
        and b
        xor (hl)
        ld (hl),a
        ret

; Colours the cell of pixel address HL. Contrast makes the paper black or white against the ink, then the reverse.
; Keeps BC.
colour_cell:
        call attribute_address
        ld de,(colours)
        ld a,d
        and (hl)
        ld (hl),a
        ld a,d
        cpl
        and e
        or (hl)
        ld de,(print_flags)
        bit contrast_paper,e
        jr z,_ink
        or paper_bits
        bit 2,a
        jr z,_ink
        xor paper_bits
_ink:   bit contrast_ink,e
        jr z,_store
        or ink_bits
        bit 5,a
        jr z,_store
        xor ink_bits
_store: ld (hl),a
        ret

; Turns the pixel address HL into that of its cell's colours. Keeps BC and DE.
attribute_address:
        ld a,h
        and 18h
        rra
        rra
        rra
        add a,high attributes
        ld h,a
        ret

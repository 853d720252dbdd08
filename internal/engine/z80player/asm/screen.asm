; The text window: characters, control codes and scrolling.

columns         equ 32
rows            equ 24
picture_rows    equ 16

code_literal    equ 01h         ; takes a character
code_down       equ 0Ah
code_return     equ 0Dh
code_paper      equ 0Eh         ; takes a colour
code_ink        equ 0Fh         ; takes a colour
code_window     equ 1Ah         ; takes a number
code_at         equ 1Fh         ; takes a column and a row, each from 1
first_keyword   equ 0A5h

; Keeps BC, DE and HL.
newline:
        ld a,code_return
        call put
        ld a,code_down
; Sends code A to the window. Keeps BC, DE and HL.
put:    push bc
        push de
        push hl
        call take_code
        pop hl
        pop de
        pop bc
        ret

take_code:
        ld hl,parameters
        inc (hl)
        dec (hl)
        jr nz,take_parameter
        cp first_keyword
        ret nc
hook_print:
        cp ' '
        jp nc,show
        ld (control),a
        add a,a
        add a,low controls
        ld l,a
        ld h,high controls
        ld a,(hl)
        inc l
        ld h,(hl)
        ld l,a
        jp (hl)

want_two:
        ld a,2
        jr want
want_one:
        ld a,1
want:   ld (parameters),a
        ret

; A is a parameter, and HL points at their count.
take_parameter:
        dec (hl)
        ld b,(hl)
        inc hl
        ld c,a
        ld a,(hl)
        cp code_at
        jr z,_at
        cp code_window
        jr z,_window
        ld e,07h
        cp code_ink
        jr z,_colour
        cp code_literal
        ld a,c
        jp z,show
        ld a,(hl)
        cp code_paper
        ret nz
        ld e,38h
_colour:
        ld a,c
        cp 8
        ret nc
        add a,a                 ; the colour in both fields, of which E picks one
        add a,a
        add a,a
        or c
        ld hl,text_colours
        xor (hl)
        and e
        xor (hl)
        ld (hl),a
        ret
_window:
        xor a
        dec c
        jr nz,open_window
        ld a,picture_rows
        jr open_window
_at:    ld a,c
        dec a
        djnz _row
        and columns-1
        ld (column),a
        ret
_row:   ld hl,window_top
        add a,(hl)
        ret c
        cp rows
        ret nc
        ld (row),a
        ret

; Blanks the screen in the border's colours.
clear_screen:
        ld a,(border_colours)
        ld (text_colours),a
        ld hl,0
        ld de,rows*256
        call erase
; Text scrolls over the whole screen, and carries on at the start of the bottom row.
; As in GAC, the top row is spared the first time.
full_window:
        ld a,1
        ld b,rows-1
        jr select_window
; Text scrolls below the picture, and carries on in the row above the bottom one.
lower_window:
        ld a,picture_rows
        ld b,rows-2
select_window:
        call open_window
        ld hl,row
        ld (hl),b
        ld a,(parameters)
        or a
        jr z,carriage_return
        ld hl,_codes            ; GAC does this by control codes, which an unfinished one swallows
        jp print_string
_codes: db code_window,1,code_at,1,7,terminator

; Makes A the window's top row.
open_window:
        ld (window_top),a
        ld a,(border_colours)
        ld (text_colours),a
        xor a
        ld (inverse),a
        ret

clear_window:
        call home
        call erase_below
home:   ld a,(window_top)
        ld (row),a
carriage_return:
        xor a
        ld (column),a
        ret

; These erase from the cursor to an edge of the row or of the window, and leave it where it is.
erase_below:
        ld de,rows*256
        jr erase_from_cursor
erase_right:
        ld de,(column)
        ld e,columns
erase_from_cursor:
        ld hl,(column)
        jr erase
erase_above:
        ld a,(window_top)
        jr erase_to_cursor
erase_left:
        ld a,(row)
erase_to_cursor:
        ld h,a
        ld l,0
        ld de,(column)
        ld a,e                  ; the cursor's cell goes too
        cp columns
        adc a,0
        ld e,a
; Erases from row H, column L, up to but not including row D, column E.
erase:  ld a,h
        cp d
        ld a,e
        jr z,erase_cells
        ret nc
        push de
        push hl
        ld a,columns
        call erase_cells
        pop hl
        pop de
        inc h
        ld l,0
        jr erase

; Erases row H from column L up to column A.
erase_cells:
        sub l
        ret z
        ld c,a
        call cell_address
        push hl
        ld e,l
        ld d,8
        xor a
_line:  call _span
        inc h
        dec d
        jr nz,_line
        pop hl
        call attribute_address
        ld a,(text_colours)
_span:  ld l,e
        ld b,c
_byte:  ld (hl),a
        inc l
        djnz _byte
        ret

flip_inverse:
        ld a,(inverse)
        cpl
        ld (inverse),a
        ret

delete: call cursor_left
        ld hl,(column)
        ld a,l
        inc a
        jr erase_cells

cursor_left:
        ld hl,column
        dec (hl)
        ret p
        ld (hl),columns-1
cursor_up:
        ld a,(window_top)
        ld hl,row
        cp (hl)
        ret nc
        dec (hl)
        ret

cursor_right:
        ld a,' '
; Shows character A at the cursor, and moves on.
show:   cp ' '
        jp m,_unknown           ; and from A0 up
        cp 80h
        jr c,_known
_unknown:
        ld a,'?'
_known: push af
        call wrap
        pop af
        ld l,a
        ld h,0
        add hl,hl
        add hl,hl
        add hl,hl
        ld de,(font_base)
        add hl,de
        ex de,hl
        ld hl,(column)
        call cell_address
        ld a,(inverse)
        ld c,a
        rept 8
        ld a,(de)
        xor c
        ld (hl),a
        inc de
        inc h
        endm
        dec h
        call attribute_address
        ld a,(text_colours)
        ld (hl),a
        ld hl,column
        inc (hl)
        ret

; A full row wraps only when something more is shown.
wrap:   ld hl,column
        ld a,(hl)
        sub columns
        ret c
        ld (hl),a
cursor_down:
        ld hl,row
        ld a,(hl)
        cp rows-1
        jr nc,scroll
        inc (hl)
        ret

scroll: ld hl,window_top
        ld a,(hl)
        res 0,(hl)
        ld h,a
        ld l,0
_row:   push hl
        call cell_address
        ex de,hl
        pop hl
        inc h
        push hl
        call cell_address
        call copy_row
        pop hl
        ld a,h
        cp rows-1
        jr c,_row
        ld a,(text_colours)     ; the new row has the border's colours, whatever the text's are
        push af
        ld a,(border_colours)
        ld (text_colours),a
        ld a,columns
        call erase_cells
        pop af
        ld (text_colours),a
        ret

; Copies the row of cells at HL to the one at DE.
copy_row:
        ld a,8
_line:  push hl
        push de
        call copy_line
        pop de
        pop hl
        inc h
        inc d
        dec a
        jr nz,_line
        dec h
        dec d
        call attribute_address
        ex de,hl
        call attribute_address
        ex de,hl
copy_line:
        rept columns
        ldi
        endm
        ret

; Turns row H, column L into the address of the cell's top line. Keeps BC and DE.
cell_address:
        ld a,h
        rrca
        rrca
        rrca
        and 0E0h
        or l
        ld l,a
        ld a,h
        and 18h
        or high bitmap
        ld h,a
        ret

; Turns the pixel address HL into that of its cell's colours. Keeps BC and DE.
attribute_address:
        ld a,h
        rrca
        rrca
        rrca
        and 3
        or high attributes
        ld h,a
        ret

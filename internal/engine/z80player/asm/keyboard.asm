; Keys, lines, pauses and the sounds that go with them. The ROM's interrupt scans and decodes the keyboard.

key_caps_lock   equ 06h
key_left        equ 08h
key_delete      equ 0Ch
key_enter       equ 0Dh
longest_command equ 255
longest_name    equ 10

; Waits for a key, with a flashing cursor, and returns it in A. One that was pressed before is lost.
wait_key:
        res new_key,(iy+key_flags)
; The same, but a key pressed since the last one counts.
next_key:
        call wrap
        call flip_cursor
hook_key_poll:
        bit new_key,(iy+key_flags)
        jr z,hook_key_poll
        res new_key,(iy+key_flags)
        call flip_cursor
        xor a
        ld (indexed),a
        ld a,(last_key)
        ret

flip_cursor:
        ld hl,(column)
        call cell_address
        call attribute_address
        ld a,(hl)
        xor 80h
        ld (hl),a
        ret

read_name:
        ld bc,longest_name*256
        jr read_line
read_command:
        ld bc,longest_command*256
; Reads up to B characters into the line buffer, which ends with a zero throughout. C counts them.
read_line:
        res new_key,(iy+key_flags)
_key:   push bc
        call next_key
        push af
        call click
        pop af
        pop bc
        cp key_enter
        ret z
        call edit_line
        ld l,c
        ld h,high line_buffer
        ld (hl),0
        jr _key

; Applies key A to a line of C characters, with room for B.
edit_line:
        cp key_caps_lock
        jr z,_caps_lock
        cp key_delete
        jr z,_delete
        cp key_left
        jr z,_delete
        cp ' '
        ret c
        cp 80h
        call nc,symbol_under
        ret nc
        ld l,c
        ld e,a
        ld a,c
        cp b
        jr z,bell
        ld h,high line_buffer
        ld (hl),e
        inc c
        ld a,e
        push bc
        call show
        pop bc
        ret
_delete:
        ld a,c
        or a
        jr z,bell
        dec c
        push bc
        call delete
        pop bc
        ret
_caps_lock:
        ld a,(iy+caps_flags)
        xor 08h
        ld (iy+caps_flags),a
        ret

; Symbol Shift gives one of BASIC's keywords on seven keys that have a symbol printed under them.
; Returns carry and that symbol, if keyword A has one. Keeps BC.
symbol_under:
        ld hl,_pairs
_pair:  cp (hl)
        inc hl
        jr z,_found
        inc hl
        bit 7,(hl)
        jr nz,_pair
        or a
        ret
_found: ld a,(hl)
        scf
        ret
_pairs: db 0C6h,'[',0C5h,']',0E2h,'~',0C3h,'|',0CDh,5Ch,0CCh,'{',0CBh,'}',0

; Keeps BC.
bell:   ld de,120*256+180
        jr sound
click:  ld de,2*256+80
; Moves the loudspeaker D times, each after E turns of a delay loop. Keeps BC.
sound:  push bc
        call border_colour
_edge:  xor 10h
        out (ula),a
        ld b,e
_delay: djnz _delay
        dec d
        jr nz,_edge
        pop bc
        ret

border_colour:
        ld a,(border_colours)
        rrca
        rrca
        rrca
        and 7
        ret

; Waits for some frames, or for a key. One that is down already must first be let go.
op_hold:
        call pop_value
        ex de,hl
        ld c,0                  ; not zero once no key is down
hook_hold_poll:
        xor a
        ld (indexed),a
        ld a,h
        or l
        ret z
        halt
        dec hl
        ld a,(held_key)
        inc a
        jr nz,_down
        ld c,1
        jr hook_hold_poll
_down:  ld a,c
        or a
        jr z,hook_hold_poll
        ret

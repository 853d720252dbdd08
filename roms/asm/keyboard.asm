; The interrupt: it counts frames, and turns keys into codes, with repeat and rollover.

no_key          equ 0FFh
symbol_shift    equ 36          ; its place in the tables
key_extend      equ 0Eh         ; both shifts
release_scans   equ 3           ; a shorter gap is a contact's bounce

interrupt:
        push hl
        push de
        push bc
        push af
        ld hl,frames
        inc (hl)
        jr nz,_counted
        inc hl
        inc (hl)
        jr nz,_counted
        inc hl
        inc (hl)
_counted:
        call follow_keys
        pop af
        pop bc
        pop de
        pop hl
        ei
        ret

; What a scan has found, in D.
saw_caps        equ 0
saw_symbol      equ 1
saw_held        equ 2
saw_older       equ 3
saw_new         equ 4           ; E is its place in the tables
saw_two_new     equ 5
both_shifts     equ (1 shl saw_caps) or (1 shl saw_symbol)

follow_keys:
        ld d,0
        xor a
        in a,(ula)
        or 0E0h
        inc a
        call nz,scan_keys
        bit saw_two_new,d       ; there is no telling which came first
        ret nz
        ld hl,older_key
        bit saw_older,d
        jr nz,_older_stays
        ld (hl),no_key
_older_stays:
        bit saw_new,d
        jr nz,press_key
        bit saw_held,d
        jr nz,repeat_key
        ld hl,release_count
        ld a,(hl)
        or a
        jr z,_released
        dec (hl)
        ret nz
_released:
        dec hl
        ld (hl),no_key
        ret

repeat_key:
        ld hl,release_count
        ld (hl),release_scans
        inc hl
        dec (hl)
        ret nz
        ld a,(repeat_period)
        jr deliver_key

; Makes key E the one that is held. HL is older_key.
press_key:
        bit saw_held,d
        jr z,_alone
        bit saw_older,d         ; three at once
        ret nz
        ld a,(held_key)
        ld (hl),a
_alone: ld hl,plain_codes
        call look_up
        ld (held_key),a
        call decode_key
        ld (held_code),a
        ld a,release_scans
        ld (release_count),a
        ld a,(repeat_delay)
; Passes the held key to the program, and again after A scans.
deliver_key:
        ld (repeat_count),a
        ld a,(held_code)
        ld (last_key),a
        ld hl,flags
        set new_key,(hl)
        ret

; Returns the code of key E, whose plain code is A, with the shifts in D.
decode_key:
        ld hl,symbol_codes
        bit saw_symbol,d
        jr nz,look_up
        cp 'A'
        jr nc,_letter
        bit saw_caps,d
        ret z
        cp '0'
        ret c
        sub '0'
        ld e,a
        ld hl,digit_controls
        jr look_up
_letter:
        bit saw_caps,d
        ret nz
        ld hl,more_flags
        bit caps_lock,(hl)
        ret nz
        or 20h
        ret

; Returns entry E of the table at HL. Keeps BC and DE.
look_up:
        ld a,l
        add a,e
        ld l,a
        adc a,h
        sub l
        ld h,a
        ld a,(hl)
        ret

; Reads the eight half-rows into D and E.
scan_keys:
        ld hl,plain_codes
        ld b,0FEh
_row:   ld a,b
        in a,(ula)
        and 1Fh
        or 20h                  ; marks the end of the five keys
        ld c,a
_key:   srl c
        jr z,_next_row
        call nc,note_key
        inc hl
        jr _key
_next_row:
        rlc b
        jr c,_row
        ld a,d
        cp both_shifts
        ret nz
        ld hl,plain_codes+symbol_shift
        jr note_main_key        ; the two shifts by themselves make a key

; Notes in D and E that the key at HL in plain_codes is down.
note_key:
        ld a,(hl)
        cp key_extend
        jr z,_symbol
        or a
        jr nz,note_main_key
        set saw_caps,d
        ret
_symbol:
        set saw_symbol,d
        ret
note_main_key:
        ld a,(held_key)
        cp (hl)
        jr z,_held
        ld a,(older_key)
        cp (hl)
        jr z,_older
        ld a,l
        sub low plain_codes
        ld e,a
        bit saw_new,d
        set saw_new,d
        ret z
        set saw_two_new,d
        ret
_older: set saw_older,d
        ret
_held:  set saw_held,d
        ret

plain_codes:
        db 0,"ZXCV", "ASDFG", "QWERT", "12345", "09876", "POIUY", 0Dh,"LKJH", " ",key_extend,"MNB"

; Where Sinclair has a keyword and a symbol under the key, we give the symbol.
symbol_codes:
        db 0,":",60h,"?/", "~|",5Ch,"{}", 0C7h,0C9h,0C8h,"<>", "!@#$%", "_)('&", 22h,";",7Fh,"][", 0Dh,"=+-^", " ",key_extend,".,*"

; Caps Shift with 0 to 9: delete, edit, caps lock, true and inverse video, four arrows, graphics.
digit_controls:
        db 0Ch, 07h, 06h, 04h, 05h, 08h, 0Ah, 0Bh, 09h, 0Fh

; 1F54. Clears carry if Caps Shift and SPACE are down. Changes only AF.
test_break:
        call test_space
        ret c
        ld a,0FEh
        jr test_first_key
; Clears carry if SPACE is down.
test_space:
        ld a,7Fh
test_first_key:
        in a,(ula)
        and 1
        rrca
        ret

; Waits for a key to be pressed and let go.
wait_key:
        ld hl,flags
        res new_key,(hl)
_press: halt
        bit new_key,(hl)
        jr z,_press
        res new_key,(hl)
_release:
        halt
        ld a,(held_key)
        inc a
        jr nz,_release
        ret

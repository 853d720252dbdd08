; Spelling out coded text, and breaking it into lines.

terminator      equ 0FFh

; Spells out the name of object C.
decode_object:
        call find_object
        inc hl
        inc hl
        inc hl
; Spells out the coded text at HL in the text buffer. The rest of the buffer stays, for line breaks depend on it.
; Each word has a mode in its top two bits, then three bits of punctuation, then a token.
decode: ld de,text_buffer
_word:  call read_length
        push hl
        ld a,b
        cp 0C0h                 ; mode 3 repeats the punctuation C times
        call c,copy_token
        ld a,b
        and 38h
        jr z,_last
        rrca
        rrca
        rrca
        add a,low signature
        ld l,a
        ld h,high signature
        ld a,(hl)
_repeat:
        ld (de),a
        inc de
        dec c
        jr nz,_repeat
        call check_length
        pop hl
        jr _word
_last:  pop hl
        ld a,terminator
        ld (de),a
check_length:
        ld hl,-text_limit
        add hl,de
        ret nc
        jp too_much

; Copies the token of word BC to DE. Modes 0, 1 and 2 are capitalised, lower case and as stored.
; Returns C = 1, and keeps the punctuation in B.
copy_token:
        call find_token
        ld c,(hl)
        inc c
_letter:
        dec c
        jr z,_done
        inc hl
        ld a,b
        and 0C0h
        cp 40h
        ld a,(hl)
        jr nz,_store
        and 40h
        rrca
        or (hl)
_store: and 7Fh
        ld (de),a
        inc de
        set 6,b                 ; after its first letter, mode 0 is mode 1
        bit 7,(hl)
        jr z,_letter
_done:  ld c,1
        ret

; Prints message C, or fails.
print_message:
        ld hl,(messages)
        call find_short
        jp nc,no_message
hook_message:
        call decode
print_buffer:
        ld hl,text_buffer
; Prints from HL to a terminator. After a separator the line breaks unless the next word ends before the last column.
; That word's first character is not looked at, so a closing separator measures whatever lies past the terminator.
print_string:
        ld d,high classes
_code:  ld a,(hl)
        cp terminator
        ret z
        inc hl
        ld e,a
        call put
        ld a,(de)
        or a
        jr z,_code
        push hl
        ld a,(column)
        ld b,a
        inc b
_measure:
        inc hl
        inc b
        ld e,(hl)
        ld a,(de)
        or a
        jr z,_measure
        pop hl
        ld a,b
        cp columns+1
        call nc,newline
        jr _code

; Prints HL in decimal.
print_number:
        ld bc,16*256+10
        xor a
_divide:
        add hl,hl
        rla
        cp c
        jr c,_next
        sub c
        inc l
_next:  djnz _divide
        push af
        ld a,h
        or l
        call nz,print_number
        pop af
        add a,'0'
        jp put

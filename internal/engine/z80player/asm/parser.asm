; Reading one command from the typed line into the four word slots.

pronoun         equ 255

parse:  ld hl,(line_pointer)
_word:  push hl
        ld c,0
_letter:
        call line_character
        call is_separator
        jr nz,_passed
        inc hl
        inc c
        jr _letter
_passed:
        ex (sp),hl
        ld a,h
        cp high line_buffer
        call z,classify
        pop hl
        call skip_separators
        jr nc,_word
        ld (line_pointer),hl
        ld hl,noun_1
        call recall
        inc hl
; Replaces the pronoun at HL with the noun that it stands for.
recall: ld a,(hl)
        cp pronoun
        ret nz
        ld a,(last_noun)
        ld (hl),a
        ret

; Returns the character at HL in A. A loaded position can point past the buffer, where all counts as zero.
line_character:
        ld a,h
        cp high line_buffer
        ld a,(hl)
        ret z
        xor a
        ret

; Clears the zero flag if A is a separator. Keeps BC and HL.
is_separator:
        ld e,a
        ld d,high classes
        ld a,(de)
        and class_separator
        ret

; Moves HL from the end of a word to the command's next word, or else past the command's end, with carry.
skip_separators:
        call line_character
        or a
        jr z,_line_used
        cp ','
        jr z,_ended
        cp '.'
        jr z,_ended
        cp ';'                  ; no separator, so it counts only straight after one
        jr z,_ended
        cp '!'
        jr z,_ended
        call is_separator
        jr z,_word
        inc hl
        jr skip_separators
_line_used:
        ld a,(flags)
        set line_used,a
        ld (flags),a
_ended: inc hl
        scf
        ret
_word:  ld bc,word_and
        call skip_word
        ret c
        ld bc,word_then
; If the whole word at HL is the one at BC, moves HL to the separator after it and returns carry.
skip_word:
        push hl
_letter:
        ld a,(bc)
        cp terminator
        jr z,_spelt
        ld e,a
        call line_character
        and 5Fh
        inc hl
        inc bc
        xor e
        jr z,_letter
_other: pop hl
        ret
_spelt: call line_character
        call is_separator
        jr z,_other
        pop de
        scf
        ret

; Puts the word of C letters at HL into the first empty slot whose vocabulary knows it.
classify:
        ex de,hl
        ld a,c                  ; the first character is compared even if it is a separator
        cp 1
        adc a,0
        ld b,a
        ld ix,verb
        ld hl,verb_table
        call fill_slot
        ret nz
        inc ix
        ld hl,(adverbs)
        call fill_slot
        ret nz
        inc ix
        ld hl,(nouns)
        ld a,(ix+0)
        or a
        jr z,fill_slot
        inc ix
; If the slot at IX is empty, looks in the vocabulary at HL for an entry that starts with the B letters at DE.
; Clears the zero flag if it has filled the slot. Keeps B and DE.
fill_slot:
        ld a,(ix+0)
        or a
        ld a,0
        jr nz,_done
_entry: ld a,(hl)
        or a
        ret z
        push hl
        push bc
        inc hl
        call read_length
        call find_token
        pop bc
        call is_prefix
        pop hl
        ld a,(hl)
        inc hl
        inc hl
        inc hl
        jr nz,_entry
        ld (ix+0),a
_done:  or a
        ret

; Sets the zero flag if the B letters at DE start the token at HL. Like GAC, it never looks for the token's end.
; Keeps B and DE.
is_prefix:
        push de
        ld c,b
_letter:
        ld a,(de)
        and 7Fh
        cp 'a'
        jr c,_compare
        and 5Fh
_compare:
        inc hl
        xor (hl)
        add a,a
        jr nz,_done
        inc de
        dec c
        jr nz,_letter
_done:  pop de
        ret

; The opcodes for control, arithmetic, words, markers, counters and printing.
; Each pops and checks in GAC's order, which decides what error is reported and what has changed by then.

marker_seen     equ 0
marker_lit      equ 1
marker_lamp     equ 2
marker_no_score equ 3
any_light       equ (1 shl marker_lit) or (1 shl marker_lamp)

op_if:  call pop_value
        ld a,d
        or e
        jr z,_false
        ld hl,flags
        set matched,(hl)
        ret
_false: ld hl,(code_pointer)
        call skip_condition
        ld (code_pointer),hl
        ret

op_okay:
        ld c,say_okay
; Answers with message C and abandons the table.
conclude:
        call print_message
        call newline
op_wait:
        ld hl,flags
        set waiting,(hl)
        ret

op_quit:
        ld c,say_are_you_sure
        call print_message
hook_quit:
        call wait_key
        and 0DFh
        ld hl,key_no
        cp (hl)
        ret z
op_exit:
        ld hl,flags
        set game_over,(hl)
        ld hl,markers
        bit marker_no_score,(hl)
        jp nz,newline
        call newline
        ld c,say_score
        call print_message
        ld hl,(counters)
        ld h,0
        call print_number
        ld c,say_took
        call print_message
        call need_slot
        ld hl,(turns)
        call print_number
        ld c,say_turns
        call print_message
        jp newline

bitwise macro operation
        call pop_pair
        ld a,d
        operation b
        ld d,a
        ld a,e
        operation c
        ld e,a
        jp push_value
        endm

op_and: bitwise and
op_or:  bitwise or
op_xor: bitwise xor

op_not: call pop_value
        ld a,d
        or e
        jp push_if_zero

op_add: call pop_pair
        ex de,hl
        add hl,bc
        ex de,hl
        jp push_value

op_subtract:
        call pop_difference
        ex de,hl
        jp push_value

op_equal:
        call pop_difference
        jp push_if_zero

; < and > look only at the sign of the difference.
op_less:
        call pop_difference
        bit 7,h
        jp push_if_nonzero

op_greater:
        call pop_pair
        ld h,b
        ld l,c
        or a
        sbc hl,de
        bit 7,h
        jp push_if_nonzero

; Returns the left operand less the right in HL, with the zero flag.
pop_difference:
        call pop_pair
        ex de,hl
        or a
        sbc hl,bc
        ret

; The seed becomes 41 times itself, plus 1. Its low byte scales the operand's.
op_rand:
        ld hl,(seed)
        ld d,h
        ld e,l
        add hl,hl
        add hl,hl
        add hl,de
        add hl,hl
        add hl,hl
        add hl,hl
        add hl,de
        inc hl
        ld (seed),hl
        call pop_value
        ld a,(seed)
        call scale
        jp push_byte

; Returns A times E, over 256, in A. Keeps C and E.
scale:  ld h,a
        ld l,0
        ld d,l
        ld b,8
_bit:   add hl,hl
        jr nc,_next
        add hl,de
_next:  djnz _bit
        ld a,h
        ret

; The strength is stored as a word, which zeroes the seed's low byte.
op_stre:
        call pop_byte
        ld (strength),de
        ret

op_verb:
        call pop_byte
        ld hl,verb
        cp (hl)
        jp push_if_zero

op_adve:
        call pop_byte
        ld hl,adverb
        cp (hl)
        jp push_if_zero

op_noun:
        call pop_byte
        ld hl,(noun_1)
        cp l
        jp z,push_if_zero
        cp h
        jp push_if_zero

op_vbno:
        ld a,(verb)
        jp push_byte

op_no1: ld a,(noun_1)
        jp push_byte

op_no2: ld a,(noun_2)
        jp push_byte

op_turn:
        ld de,(turns)
        jp push_value

op_set: call pop_marker
        or (hl)
        ld (hl),a
        ret

op_reset:
        call pop_marker
        cpl
        and (hl)
        ld (hl),a
        ret

op_is_set:
        call pop_marker
        and (hl)
        jp push_if_nonzero

op_is_reset:
        call pop_marker
        and (hl)
        jp push_if_zero

op_cset:
        call pop_counter
        push hl
        call pop_value
        pop hl
        ld (hl),e
        ret

op_ctr: call pop_counter
        ld a,(hl)
        jp push_byte

op_is_equal:
        call pop_counter
        ld c,(hl)
        call pop_value
        ld a,e
        cp c
        jp push_if_zero

op_incr:
        call pop_counter
        inc (hl)
        ret nz
        dec (hl)
        ret

op_decr:
        call pop_counter
        ld a,(hl)
        or a
        ret z
        dec (hl)
        ret

op_mess:
        call pop_value
        ld a,d
        or a
        jp nz,no_message
        ld c,e
        jp print_message

op_prin:
        call pop_value
        ex de,hl
        jp print_number

op_pict:
        ld hl,flags
        res text_only,(hl)
        ret

op_text:
        ld hl,flags
        set text_only,(hl)
        jp full_window

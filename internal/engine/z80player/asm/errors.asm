; Run-time errors. Each ends the game. The byte after the CALL is for whoever watches hook_fail.

fatal           equ 10

failure macro code, reason
        call hook_fail
        db code
        dw reason
        endm

stack_empty:    failure 0, say_stack_empty
stack_full:     failure 1, say_stack_full
no_room:        failure 4, say_no_room
no_object:      failure 5, say_no_object
no_message:     failure 6, say_no_message
illegal_value:  failure 8, say_illegal_value
out_of_range:   failure 9, say_out_of_range   ; GAC gets an error from the ROM
bad_picture:    failure fatal, say_bad_picture   ; GAC crashes or hangs
too_much:       failure fatal, say_too_much

; Reports the error and its place. Then a key starts a new game, unless GAC would never have come back.
hook_fail:
        pop hl
        ld sp,stack_top
        ld a,(hl)
        push af
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        push de
        xor a
        ld (parameters),a
        call newline
        call bell
        call newline
        ld hl,error_heading
        call print_string
        pop hl
        call print_string
        call newline
        call print_place
        pop af
        cp fatal
        jr z,_stop
        ld hl,error_ending
        call print_string
        call wait_key
        jp new_game
_stop:  halt
        jr _stop

; Names the condition that is running, if any is, as the other tools do.
print_place:
        ld a,(running_table)
        or a
        ret z
        ld hl,_high
        ld de,(high_table)
        cp low high_table
        jr z,_count
        ld hl,_low
        ld de,(low_table)
        cp low low_table
        jr z,_count
        ld hl,_room
        call print_string
        ld hl,(running_room)
        call print_number
        ld de,(running_room)
        call find_local
        ex de,hl
        ld hl,_local
_count: push de
        call print_string
        pop hl
        ld de,(code_pointer)
        ld bc,0
_condition:
        inc bc
        call skip_condition
        inc hl
        or a
        jr z,_found
        ld a,l
        sub e
        ld a,h
        sbc a,d
        jr c,_condition
_found: ld h,b
        ld l,c
        call print_number
        jp newline
_high:  db "in high ",terminator,terminator
_low:   db "in low ",terminator,terminator
_room:  db "in room ",terminator,terminator
_local: db " condition ",terminator,terminator

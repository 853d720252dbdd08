; Starting a game, and the order of a turn.

entry:  ld sp,stack_top
        ld iy,system_base
        set letter_mode,(iy+key_flags)
        ld (iy+key_mode),0
        im 1
        ei
        ld hl,(start_room)
        ld (restart_room),hl

new_game:
        ld sp,stack_top
        ld hl,column
        ld bc,pen-column-1
        call zero
        ld a,terminator         ; stops the look-ahead past the longest text
        ld (text_limit),a
        call clear_screen
        ld hl,state             ; last_noun lies beyond, and so survives
        ld bc,weight-state
        call zero
        call place_objects
        ld a,1 shl marker_lit
        ld (markers),a
        ld a,250
        ld (strength),a
        ld a,1 shl line_used
        ld (flags),a
        ld hl,values
        ld (value_pointer),hl
        ld hl,(restart_room)
        ld (room),hl
        ld hl,(frames)
        ld (seed),hl
hook_seeded:
        call look

turn:   ld hl,high_table
        call run_global
        ld hl,flags
        bit game_over,(hl)
        jr nz,hook_over
        call begin_turn
        ld hl,flags
        bit line_used,(hl)
        call nz,prompt
        call parse
        call newline
        call find_here
        ld a,(verb)
        call find_exit
        jr nc,_conditions
        call go_to
        jr turn
_conditions:
        call obey
        ld hl,flags
        bit game_over,(hl)
        jr z,turn

hook_over:
        ld c,say_again
        call print_message
hook_again:
        call wait_key
        jp new_game

; Zeroes BC+1 bytes from HL.
zero:   xor a
; Fills BC+1 bytes from HL with A.
spread: ld (hl),a
        ld d,h
        ld e,l
        inc de
        ldir
        ret

; Counts the turn, remembers a noun for IT, and empties the four word slots.
begin_turn:
        ld hl,(turns)
        inc hl
        ld (turns),hl
        ld hl,(noun_1)
        ld a,h
        or a
        jr nz,_remember
        or l
        jr z,_empty
_remember:
        ld (last_noun),a
_empty: ld hl,0
        ld (verb),hl
        ld (noun_1),hl
        ret

; Asks for a line until one is typed that is not empty.
prompt: call newline
        ld c,say_prompt
        call print_message
        xor a
        ld (line_buffer),a
hook_prompt:
        call read_command
        ld hl,flags
        res line_used,(hl)
        ld hl,line_buffer
        ld (line_pointer),hl
        ld a,(hl)
        or a
        jr z,prompt
        ret

; Runs the local and the low conditions, and complains if no IF was true.
; A local table that stops skips both the low table and the complaint.
obey:   ld hl,flags
        res matched,(hl)
        ld de,(room)
        ld (running_room),de
        call find_local
        jr nc,_low
        ld de,local_tables
        call run_table
        ld a,(flags)
        and table_stopped
        ret nz
_low:   ld hl,low_table
        call run_global
        ld hl,flags
        bit matched,(hl)
        ret nz
        ld hl,(verb)
        ld de,(noun_1)
        ld a,h
        or l
        or d
        or e
        ld c,say_cannot
        jp nz,print_message
        ld c,say_pardon
        jp print_message

; SAVE and LOAD. A position is a CODE file of the 768 bytes of the state.

header_size     equ 17
header_code     equ 3
header_name     equ 1
header_length   equ 11
header_start    equ 13
any_name        equ 0FFh

op_save:
        call ask_name
        ld hl,state_size
        ld (wanted_header+header_length),hl
        ld hl,state
        ld (wanted_header+header_start),hl
        xor a
        ld (tape_job),a
        jr hook_tape

; The present condition and the typed line carry on from where they were.
op_load:
        call ask_name
        or a
        jr nz,_named
        ld a,any_name
        ld (wanted_header+header_name),a
_named: ld hl,8000h
        ld (wanted_header+header_length),hl
        ld a,1
        ld (tape_job),a
        ld hl,(code_pointer)
        push hl
        ld hl,(line_pointer)
        push hl
        call hook_tape
        pop hl
        ld (line_pointer),hl
        pop hl
        ld (code_pointer),hl
        call clear_picture
        call lower_window
        jp newline

; Asks for a file name, clears the screen and starts a header. Returns the name's length in A.
ask_name:
        ld hl,question
        call print_string
        xor a
        ld (line_buffer),a
hook_name:
        call read_name
        call clear_screen
        ld hl,line_buffer
        ld de,scratch
        ld bc,longest_name+1
        ldir
        ld hl,wanted_header
        ld bc,2*header_size-1
        ld a,' '
        call spread
        ld hl,wanted_header
        ld (hl),header_code
        ld de,scratch
_letter:
        ld a,(de)
        or a
        ld a,e                  ; scratch starts a page
        ret z
        ld a,(de)
        inc de
        inc hl
        ld (hl),a
        jr _letter

; Does the whole tape job. BREAK makes the ROM return through error_stack.
hook_tape:
        ld hl,hook_tape_error
        push hl
        ld (error_stack),sp
        ld a,(tape_job)
        or a
        ld hl,save_position
        jr z,_job
        ld hl,load_position
_job:   call jump_hl
        ret nc
        pop hl
        jp clear_screen

hook_tape_error:
        ld (iy+report_code),0FFh
        ei
        call carriage_return
        ld hl,tape_error
        call print_string
        ld hl,(column)          ; the cursor must not wrap the row
        push hl
        call carriage_return
        call wait_key
        pop hl
        ld (column),hl
        ret

; Returns carry.
save_position:
        ld hl,start_tape
        call show_string
        call wait_key
_release:
        halt                    ; SPACE would count as BREAK
        ld a,(held_key)
        inc a
        jr nz,_release
        ld ix,wanted_header
        ld de,header_size
        call rom_save_block
        ld b,50
_pause: halt
        djnz _pause
        ld ix,state
        ld de,state_size
        ld a,0FFh
        call rom_save_block
        scf
        ret

; Shows the name of each file on the tape until the wanted one comes. Returns carry if it has loaded.
; A bad file changes nothing.
load_position:
        ld hl,play_tape
        call show_string
_header:
        ld ix,found_header
        ld de,header_size
        xor a
        scf
        call rom_load_block
        jr nc,_header
        call carriage_return
        call cursor_down
        ld hl,found_header+header_name
        ld b,longest_name
        call show_bytes
        call is_wanted
        jr nz,_header
        ld hl,(found_header+header_length)
        ld de,state_size
        or a
        sbc hl,de
        scf
        ccf
        ret nz
        ld ix,scratch
        ld a,0FFh
        scf
        call rom_load_block
        ret nc
        ld hl,scratch
        ld de,state
        ld bc,state_size
        ldir
        ret

; Sets the zero flag if the header found has the type and the name that are wanted.
is_wanted:
        ld hl,wanted_header
        ld de,found_header
        ld b,1+longest_name
        ld a,(wanted_header+header_name)
        inc a
        jr nz,_byte
        ld b,1
_byte:  ld a,(de)
        cp (hl)
        ret nz
        inc de
        inc hl
        djnz _byte
        ret

; Shows B characters from HL, as no part of the game's text.
show_bytes:
        push bc
        push hl
        ld a,(hl)
        call show
        pop hl
        pop bc
        inc hl
        djnz show_bytes
        ret

; The same for a string.
show_string:
        ld a,(hl)
        cp terminator
        ret z
        push hl
        call show
        pop hl
        inc hl
        jr show_string

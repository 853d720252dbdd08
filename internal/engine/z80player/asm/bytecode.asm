; Running a table of conditions, and the evaluation stack.

end_opcode      equ 3Fh

; Runs the table whose header word is at HL.
run_global:
        ld e,(hl)
        inc hl
        ld d,(hl)
        dec hl
        ex de,hl
; Runs the bytecode at HL. DE is the header word of its table.
run_table:
        ld (running_table),de
        ld de,values
        ld (value_pointer),de
        ld a,(flags)
        and 0FFh xor table_stopped
        ld (flags),a
next_item:
        ld a,(hl)
        or a
        jr z,table_finished
hook_step:
        ld a,(hl)
        inc hl
        add a,a
        jr nc,_opcode
        rrca                    ; a constant: 15 bits, high byte first
        ld d,a
        ld e,(hl)
        inc hl
        ld (code_pointer),hl
        call push_value
        ld hl,(code_pointer)
        jp next_item
_opcode:
        ld (code_pointer),hl
        and 2*end_opcode
        ld l,a
        ld h,high handlers
        ld a,(hl)
        inc l
        ld h,(hl)
        ld l,a
        call jump_hl
        ld hl,(code_pointer)    ; IF moves it, and so may a patch made during a wait
        ld a,(flags)
        and table_stopped
        jp z,next_item
        jr hook_table_end
table_finished:
        ld hl,0
        ld (code_pointer),hl
hook_table_end:
        ld hl,0
        ld (running_table),hl
do_nothing:
        ret

jump_hl:
        jp (hl)

; Moves HL to the next END, or to the zero that closes the table, and returns that byte in A. Keeps BC and DE.
skip_constant:
        inc hl
skip_opcode:
        inc hl
skip_condition:
        ld a,(hl)
        or a
        jp m,skip_constant
        ret z
        cp end_opcode
        jp nz,skip_opcode
        ret

; Push 1 if the zero flag is as the name says, else 0.
push_if_nonzero:
        ld de,1
        jr nz,push_value
        dec e
        jr push_value
push_if_zero:
        ld a,1
        jr z,push_byte
        xor a
; Pushes A.
push_byte:
        ld e,a
        ld d,0
; Pushes DE.
push_value:
        ld hl,(value_pointer)
        ld a,l
        cp low values_limit
        jp nc,stack_full
        ld (hl),e
        inc l
        ld (hl),d
        inc l
        ld (value_pointer),hl
        ret

; Fails if the stack is full. GAC's own handlers push a value for a moment wherever this is called.
need_slot:
        ld a,(value_pointer)
        cp low values_limit
        ret c
        jp stack_full

; Pops the right operand to BC and the left one to DE.
pop_pair:
        call pop_value
        ld b,d
        ld c,e
; Pops DE. Keeps BC.
pop_value:
        ld hl,(value_pointer)
        ld a,l
        cp low values
        jp z,stack_empty
        dec l
        ld d,(hl)
        dec l
        ld e,(hl)
        ld (value_pointer),hl
        ret

; Pops a value that must be a byte, to A and DE. Keeps BC.
pop_byte:
        call pop_value
        ld a,d
        or a
        ld a,e
        ret z
        jp illegal_value

; Pops a counter's number, and returns its address in HL.
pop_counter:
        call pop_byte
        or a
        jp m,illegal_value
        ld hl,counters
        add hl,de
        ret

; Pops a marker's number, and returns its byte's address in HL and its bit in A.
pop_marker:
        call pop_byte
        and 7
        xor 7
        add a,low pixel_bits
        ld l,a
        ld h,high pixel_bits
        ld a,(hl)
        srl e
        srl e
        srl e
        ld hl,markers
        add hl,de
        ret

; Pops an object's number to C, and goes on to locate it.
pop_object:
        call pop_value
        ld a,d
        or a
        jp nz,no_object
        ld c,e
; Returns the location of object C in DE, and the address of that word in HL. Keeps BC.
locate: ld l,c
        ld h,0
        add hl,hl
        ld de,locations+1
        add hl,de
        ld d,(hl)
        dec hl
        ld e,(hl)
        ret

; Saving blocks, and saving and loading CODE files. The loader itself is in loader.asm.

header_size     equ 17
header_code     equ 3
name_size       equ 10
header_length   equ 11
header_start    equ 13

; 0556. Loads, or with no carry verifies, DE bytes at IX from a block with flag A. Returns carry if all went well.
load_block:
        di
        ld c,1
        inc c                   ; red, and no zero flag
        ex af,af'
        ld a,0FFh
        in a,(ula)
        and 40h
        rrca
        or c
        ld c,a
        call load_trap
        jr finish_block

; 04C2. Saves DE bytes from IX as a block with flag A.
save_block:
        di
        call save_trap
; Puts the border back, and takes SPACE for BREAK. Keeps AF.
finish_block:
        push af
        call border_colour
        out (ula),a
        ei
        call test_space
        jr nc,_break
        pop af
        ret
_break: fail break_pressed

; A pulse lasts 13 T-states for each count of B, and about this many more.
pulse_overhead  equ 80

; Sounds a block out. An emulator may do so at save_trap instead.
send_block:
        ld l,a
        push de
        ld de,8063              ; a header's pilot is longer
        add a,a
        jr nc,_pilot
        ld de,3223
_pilot: ld c,2                  ; MIC and the border
_pulse: ld b,(2168-pulse_overhead)/13
        call send_pulse
        dec de
        ld a,d
        or e
        jr nz,_pulse
        pop de
        ld b,(667-pulse_overhead)/13+2
        call send_pulse
        ld b,(735-pulse_overhead)/13+2
        call send_pulse
        ld a,c
        xor 3
        ld c,a
        ld h,0
_byte:  call send_byte
        ld a,d
        or e
        jr z,_checksum
        ld l,(ix+0)
        inc ix
        dec de
        jr _byte
_checksum:
        ld l,h
        call send_byte
        ld b,(945-pulse_overhead)/13
        jr send_pulse

; Sends L, and adds it to the parity in H.
send_byte:
        ld a,h
        xor l
        ld h,a
        scf
        rl l
_bit:   ld b,(855-pulse_overhead)/13
        jr nc,_send
        ld b,(1710-pulse_overhead)/13
_send:  push bc
        call send_pulse
        pop af
        ld b,a
        call send_pulse
        sla l
        jr nz,_bit
        ret

; Waits for B counts, and then makes an edge.
send_pulse:
        djnz send_pulse
        ld a,c
        xor mic_out+7
        ld c,a
        out (ula),a
        ret

; 075A. Does tape_job with the file whose header is at IX, and whose bytes are at HL.
transfer_file:
        ld a,(tape_job)
        or a
        jr nz,load_file
        push hl
        xor a
        call open_stream
        ld hl,_prompt
        call print_text
        call wait_key
        call clear_lower
        ld l,(ix+header_length)
        ld h,(ix+header_length+1)
        push hl
        ld de,header_size
        xor a
        call save_block
        ld b,50
_pause: halt
        djnz _pause
        pop de
        pop ix
        ld a,0FFh
        jp save_block
_prompt: db "Start tape and press any key.",0

; Headers from the tape are read to just after the one wanted. A name that starts with FF matches any.
; The file may not be longer than a length that is given, and goes to its own address if HL is 0.
load_file:
        push hl
_header:
        push ix
        ld de,header_size
        add ix,de
        xor a
        scf
        call load_block
        pop ix
        jr nc,_header
        call show_header
        call is_wanted
        jr nz,_header
        ld a,0Dh
        rst 10h
        ld e,(ix+header_size+header_length)
        ld d,(ix+header_size+header_length+1)
        ld l,(ix+header_length)
        ld h,(ix+header_length+1)
        ld a,h
        or l
        jr z,_fits
        sbc hl,de
        jr c,_failed
_fits:  pop hl
        ld a,h
        or l
        jr nz,_placed
        ld l,(ix+header_size+header_start)
        ld h,(ix+header_size+header_start+1)
_placed:
        push hl
        pop ix
        ld a,(tape_job)
        cp 2
        ld a,0FFh
        call load_block
        ret c
_failed:
        fail loading_error

show_header:
        ld a,-2
        call open_stream
        ld hl,_bytes
        ld a,(ix+header_size)
        cp header_code
        jr z,_kind
        ld hl,_other
_kind:  call print_text
        call found_header
        ld b,name_size
_letter:
        inc hl
        ld a,(hl)
        cp ' '
        jr nc,_show
        ld a,'?'
_show:  rst 10h
        djnz _letter
        ret
_bytes: db 0Dh,"Bytes: ",0
_other: db 0Dh,"Skipped: ",0

; Returns the header that was read in HL, and the one wanted in DE.
found_header:
        push ix
        pop de
        ld hl,header_size
        add hl,de
        ret

; Sets the zero flag if the header that was read has the type and the name that are wanted.
is_wanted:
        call found_header
        ld b,1+name_size
        ld a,(ix+1)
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

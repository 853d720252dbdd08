; Reading a block from tape. An emulator may do the whole job at load_trap, and leave by a RET.
;
; There A' is the flag wanted, F' has carry to load and not to verify, IX is the start, DE the length,
; and bit 5 of C the level last seen on EAR. C's low bits are the border's stripes.
; Pulses are timed in laps of wait_edge, which B counts.

lap             equ 56          ; T-states
pilot_least     equ 1750/lap    ; a pilot pulse lasts 2168
sync_most       equ 1100/lap    ; and the first sync pulse 667
one_least       equ 2330/lap    ; the two pulses of a 0 last 1710, and those of a 1 3420

load_trap:
        call first_edge
        jr c,_pilot
_again: call test_space
        jr c,load_trap
        ret
_pilot: ld l,0                  ; 256 pulses in a row make a pilot
_pulse: call first_edge
        jr nc,_again
        ld a,b
        cp pilot_least
        jr c,_again
        dec l
        jr nz,_pulse
_sync:  call first_edge
        jr nc,_again
        ld a,b
        cp sync_most
        jr nc,_sync
        call first_edge
        ret nc
        ld a,c                  ; from red and cyan to yellow and blue
        xor 3
        ld c,a
        ld h,0
        call read_byte
        ret nc
        ex af,af'
        ld b,a
        ex af,af'
        ld a,l
        xor b
        ret nz
_byte:  call read_byte
        ret nc
        ld a,d
        or e
        jr z,_checksum
        ex af,af'
        jr nc,_verify
        ld (ix+0),l
_verify:
        ex af,af'
        ld a,(ix+0)
        xor l
        jr z,_next
        ex af,af'               ; a difference matters only when verifying, for ROM cannot be loaded into
        ret nc
        ex af,af'
_next:  inc ix
        dec de
        jr _byte
_checksum:
        ld a,h
        sub 1
        ret

; Reads L, and adds it to the parity in H. Clears carry if the signal stops.
read_byte:
        ld l,1
_bit:   call first_edge
        call c,wait_edge
        ret nc
        ld a,one_least
        cp b
        rl l
        jr nc,_bit
        ld a,h
        xor l
        ld h,a
        scf
        ret

first_edge:
        ld b,0
; Counts in B until EAR changes, and returns carry if it does before B overflows.
wait_edge:
        inc b
        jr z,_silence
        ld a,0FFh
        in a,(ula)
        rrca
        xor c
        and 20h
        jr z,wait_edge
        ld a,c
        xor 27h
        ld c,a
        and 7
        or mic_out
        out (ula),a
        scf
        ret
_silence:
        or a
        ret

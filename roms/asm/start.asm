; Errors, and the screen that is shown in place of BASIC.

; RST 08. Notes the report that follows it, and returns through the stack that the program has named for errors.
report_error:
        pop hl
        ld a,(hl)
        ld (error_number),a
        ld sp,(error_stack)
        ret

reset:  di
        ld sp,8000h
        call show_notice
        jr idle

; RST 28, with which all unused addresses are filled.
not_provided:
        di
        pop hl
        dec hl
        ld sp,8000h
        push hl
        call show_notice
        ld hl,_called
        call print_text
        pop bc
        call print_number
        ld a,'.'
        rst 10h
        jr idle
_called: db 0Dh,0Dh,0Dh,"  The program asked for the",0Dh,"  routine at ",0

idle:   ei
        halt
        jr idle

show_notice:
        call set_variables
        ld a,7
        out (ula),a
        ld a,2
        call open_stream
        ld b,rows
        call clear_rows
        ld hl,_notice
        jp print_text
_notice:
        db 16h,3,2,"zxgac firmware",0Dh,0Dh,0Dh
        db "  This is not BASIC. It has",0Dh
        db "  only what GAC games need.",0Dh,0Dh
        db "  For anything else, get",0Dh
        db "  Sinclair's ROM with:",0Dh,0Dh
        db 10h,1,"      zxgac rom fetch",10h,8,0

; Prints from HL to a zero.
print_text:
        ld a,(hl)
        or a
        ret z
        rst 10h
        inc hl
        jr print_text

set_variables:
        ld hl,variables
        ld de,variables+1
        ld bc,channel_table-variables-1
        ld (hl),0
        ldir
        ld hl,_values
_run:   ld c,(hl)
        inc c
        dec c
        jr z,_done
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ldir
        jr _run
_done:  ld iy,error_number
        ld a,3Fh
        ld i,a
        im 1
        ret

; Each run is a count, an address and some bytes.
_values:
        db 11
        dw older_key
        db 0FFh,0,0,0, 0FFh,0,0,0, 0,35,5
        db 6
        dw stream_zero, 1, 1, 6
        db 6
        dw font_base, font-256, 0, 08FFh
        db 1
        dw border_colours
        db 38h
        db 2
        dw channels, channel_table
        db 1
        dw lower_size
        db 2
        db 10
        dw upper_address, bitmap, bitmap+10E0h, 1821h, 1721h, 3800h
        db 10
        dw channel_table
        dw show_code, 0
        db 'K'
        dw show_code, 0
        db 'S'
        db 0

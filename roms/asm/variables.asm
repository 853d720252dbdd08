; The Spectrum's memory, and the system variables that the firmware keeps. Sinclair's names are in the comments.

ula             equ 0FEh
font            equ 3D00h
bitmap          equ 4000h
attributes      equ 5800h
printer_buffer  equ 5B00h
columns         equ 32
rows            equ 24

variables       equ 5C00h
older_key       equ 5C00h       ; KSTATE: a key that is still down under a newer one, or FF
held_key        equ 5C04h       ;   the key that is down, or FF
release_count   equ 5C05h       ;   scans until it counts as let go
repeat_count    equ 5C06h
held_code       equ 5C07h
last_key        equ 5C08h       ; LAST_K
repeat_delay    equ 5C09h       ; REPDEL
repeat_period   equ 5C0Ah       ; REPPER
pending_code    equ 5C0Eh       ; TVDATA: a control code that waits for parameters
first_parameter equ 5C0Fh
stream_zero     equ 5C16h       ; in STRMS
font_base       equ 5C36h       ; CHARS
error_number    equ 5C3Ah       ; ERR_NR, where IY points
flags           equ 5C3Bh       ; FLAGS
to_printer      equ 1
new_key         equ 5
screen_flags    equ 5C3Ch       ; TV_FLAG
in_lower        equ 0
error_stack     equ 5C3Dh       ; ERR_SP
border_colours  equ 5C48h       ; BORDCR
channels        equ 5C4Fh       ; CHANS
channel         equ 5C51h       ; CURCHL
more_flags      equ 5C6Ah       ; FLAGS2
caps_lock       equ 3
lower_size      equ 5C6Bh       ; DF_SZ
tape_job        equ 5C74h       ; T_ADDR: 0 to save, 1 to load, 2 to verify
frames          equ 5C78h       ; FRAMES
user_glyphs     equ 5C7Bh       ; UDG
last_point      equ 5C7Dh       ; COORDS
printer_position equ 5C7Fh      ; P_POSN: 33 less the column
upper_address   equ 5C84h       ; DF_CC
lower_address   equ 5C86h       ; DF_CCL
upper_position  equ 5C88h       ; S_POSN: 33 less the column, then 24 less the row
lower_position  equ 5C8Ah       ; SPOSNL: the same, with rows counted from the top of the lower screen
lasting_colours equ 5C8Dh       ; ATTR_P, MASK_P
colours         equ 5C8Fh       ; ATTR_T
kept_colours    equ 5C90h       ; MASK_T
print_flags     equ 5C91h       ; P_FLAG: each even bit holds for now, and the odd one above it lasts
over            equ 0
inverse         equ 2
contrast_ink    equ 4
contrast_paper  equ 6
glyph_scratch   equ 5C92h       ; MEMBOT
channel_table   equ 5CB6h

; Sinclair's reports. Each is one less than the number that BASIC shows.
out_of_screen   equ 04h
out_of_range    equ 0Ah
break_pressed   equ 0Ch
invalid_colour  equ 13h
invalid_stream  equ 17h
loading_error   equ 1Ah

fail    macro report
        rst 08h
        db report
        endm

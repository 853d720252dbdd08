; Where everything lies. All but the last group is fixed by the Spectrum or by GAC's formats.

; The Spectrum.
ula             equ 0FEh
bitmap          equ 4000h
attributes      equ 5800h
rom_save_block  equ 04C2h       ; A = flag, IX = start, DE = length
rom_load_block  equ 0556h       ; the same, with carry set; returns carry for a good block
held_key        equ 5C04h       ; the key that is down, or FF
last_key        equ 5C08h
font_base       equ 5C36h       ; CHARS: 256 below the first glyph
system_base     equ 5C3Ah       ; IY, which the interrupt relies on
report_code     equ 0           ; from IY
key_flags       equ 1           ; from IY
new_key         equ 5           ;   a key has been pressed
letter_mode     equ 3           ;   keys are letters, not keywords
key_mode        equ 7           ; from IY
caps_flags      equ 30h         ; from IY
error_stack     equ 5C3Dh
border_colours  equ 5C48h       ; BORDCR: the border in the paper bits, and so the text's colours
tape_job        equ 5C74h       ; 0 to save, 1 to load
frames          equ 5C78h

; GAC's buffers.
line_buffer     equ 5B00h
wanted_header   equ 5B00h       ; a tape header overwrites the typed line
found_header    equ 5B11h
text_buffer     equ 5E18h
text_limit      equ 6318h
entry_address   equ 8538h
language_size   equ 256+9*26    ; what language.asm puts below the entry
signature       equ 0A1E5h

; The state of a game, which is also a saved position.
state           equ 0A1FDh
state_size      equ 768
locations       equ state       ; a word for each object
counters        equ 0A403h
turns           equ 0A481h
markers         equ 0A483h
values          equ 0A4A3h      ; the evaluation stack
values_limit    equ 0A4E3h
verb            equ 0A4E3h
adverb          equ 0A4E4h
noun_1          equ 0A4E5h
noun_2          equ 0A4E6h
flags           equ 0A4E7h
code_pointer    equ 0A4E8h
strength        equ 0A4EAh
seed            equ 0A4EBh
room            equ 0A4EDh
weight          equ 0A4EFh
last_noun       equ 0A4F2h
line_pointer    equ 0A4F4h

carried         equ 7FFFh       ; a location; only its high byte is ever tested

; Bits of flags.
matched         equ 3           ; some IF was true
line_used       equ 4
game_over       equ 5
waiting         equ 6
text_only       equ 7
table_stopped   equ (1 shl game_over) or (1 shl waiting)

; The header of the database.
nouns           equ 0A51Fh
adverbs         equ 0A521h
objects         equ 0A523h
rooms           equ 0A525h
high_table      equ 0A527h
local_tables    equ 0A529h
low_table       equ 0A52Bh
messages        equ 0A52Dh
pictures        equ 0A52Fh
dictionary      equ 0A531h
dictionary_end  equ 0A533h
restart_room    equ 0A535h
value_pointer   equ 0A537h      ; the first free slot of values
start_room      equ 0A54Dh
verb_table      equ 0A54Fh

; The messages that the engine prints by itself.
say_prompt      equ 240
say_cannot      equ 241
say_pardon      equ 242
say_again       equ 243
say_are_you_sure equ 244
say_have_it     equ 245
say_have_not    equ 246
say_not_here    equ 247
say_too_heavy   equ 248
say_score       equ 249
say_took        equ 250
say_dark        equ 251
say_nowhere     equ 252
say_also_see    equ 253
say_okay        equ 254
say_turns       equ 255

; The player's own work space. None of it is on the tape.
scratch         equ 7D00h       ; a position, until it has loaded without a fault
token_index     equ 8000h       ; two pages: low and high address bytes of every eighth token
column          equ 8200h       ; how many are used on the row, 0 to 32
row             equ 8201h
window_top      equ 8202h
text_colours    equ 8203h
inverse         equ 8204h       ; 0 or FF
parameters      equ 8205h       ; how many the last control code still takes
control         equ 8206h       ; that code
indexed         equ 8207h       ; not zero while token_index is good
running_table   equ 8208h       ; the header word of the table that is running, or 0
running_room    equ 820Ah
pen             equ 820Ch       ; the bits that a cell keeps, then the bits that it is given
pen_colours     equ 820Eh
pen_contrast    equ 820Fh       ; the fields that are to be black or white
calls_left      equ 8210h
time_left       equ 8211h       ; 32 bits
saved_sp        equ 8215h
fill_pattern    equ 8217h       ; for even y, then odd
fill_column     equ 8219h
fill_bit        equ 821Ah
fill_right      equ 821Bh       ; fill_bit and all to its right
fill_span       equ 821Ch       ; low address bytes of the first and last cells last coloured
quadrant        equ 821Eh       ; bit 0: leftwards; bit 1: downwards
centre          equ 821Fh
chord_offsets   equ 8221h       ; nine pairs
stack_top       equ entry_address-language_size

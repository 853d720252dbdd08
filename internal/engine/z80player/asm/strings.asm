; The end of the image: what a game may replace, and the marks by which the player is known.

longest_string  equ 72
mark            equ signature-8
font            equ mark-768    ; room for 96 glyphs, which are used if CHARS points at them

; Ends a slot whose text has several parts.
end_string macro start
        ds start+longest_string+2-$, terminator
        endm

nothing:
        db "nothing"
        end_string nothing
question:
        db 0Dh,0Ah,"Enter name",0Dh,0Ah,"of game position..."
        end_string question
tape_error:
        db 0Dh,0Ah,"TAPE ERROR... Press a key.",0Dh,0Ah
        end_string tape_error
word_and:       slot 12, "AND"
word_then:      slot 12, "THEN"
key_no:         slot 1, "N"
start_tape:     slot 64, "Start tape and press any key."
play_tape:      slot 64, "Play the tape, or press SPACE."
error_heading:  slot 16, "ERROR:"
error_ending:   slot 48, "Press a key to start again."

        if $ > font
        .error "the player leaves no room for a font"
        endif

        org mark
        db "ZXGAC",version
        dw directory
        db 0," .,-!?:"          ; GAC's signature, and its table of punctuation

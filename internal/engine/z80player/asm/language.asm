; The start of the image, below the entry: more that a game may replace. The rest is in strings.asm.

; A string, with room for some number of characters. Two terminators end it, so that the look-ahead of a line break stops too.
slot macro longest, text
        local start
start:  db text
        ds start+longest+2-$, terminator
        endm

; Which character each code shows. Only other programs read this.
character_map:  ds 256

say_stack_empty:        slot 24, "Stack empty"
say_stack_full:         slot 24, "Stack full"
say_no_room:            slot 24, "Room not found"
say_no_object:          slot 24, "Object not found"
say_no_message:         slot 24, "Message not found"
say_illegal_value:      slot 24, "Illegal value"
say_out_of_range:       slot 24, "Picture out of range"
say_bad_picture:        slot 24, "Bad picture"
say_too_much:           slot 24, "Text too long"

        if $ != entry_address
        .error "language_size is wrong"
        endif

; Where other programs find the player's hook points and strings.
; The order is fixed for good. A later version may only add to the end.

version         equ 2

directory:
        dw hook_seeded, hook_step, hook_table_end, hook_print, hook_message, hook_describe
        dw hook_picture, hook_hold_poll, hook_key_poll, hook_prompt, hook_quit, hook_name
        dw hook_over, hook_again, hook_tape, hook_tape_error, hook_fail, stack_top
        dw nothing, question, tape_error, font
        dw character_map, word_and, word_then, key_no, start_tape, play_tape, error_heading, error_ending
        dw say_stack_empty, say_stack_full, say_no_room, say_no_object, say_no_message
        dw say_illegal_value, say_out_of_range, say_bad_picture, say_too_much

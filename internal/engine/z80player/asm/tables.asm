; Tables that are indexed by the low byte of an address, so none may cross a page.

        ds (-$) and 0FFh

; For each byte, the bits to the left of its first set one.
clear_from_left:
        db 0FFh, 0FEh
        ds 2, 0FCh
        ds 4, 0F8h
        ds 8, 0F0h
        ds 16, 0E0h
        ds 32, 0C0h
        ds 64, 080h
        ds 128, 0

; For each code, whether it ends a word.
class_separator equ 1
class_terminator equ 2
classes:
        rept 255, code
        db (code = 0 or code = ' ' or code = '.' or code = ',' or code = '-' or code = '!' or code = '?' or code = ':') and class_separator
        endm
        db class_terminator

handlers:
        dw do_nothing, op_and, op_or, op_not, op_xor, op_hold, op_get, op_drop
        dw op_swap, op_to, op_obj, op_set, op_reset, op_is_set, op_is_reset, op_cset
        dw op_ctr, op_decr, op_incr, op_is_equal, op_desc, look, op_mess, op_prin
        dw op_rand, op_less, op_greater, op_equal, op_save, op_load, op_here, op_avai
        dw op_carr, op_add, op_subtract, op_turn, op_at, op_brin, op_find, op_in
        dw do_nothing, do_nothing, op_okay, op_wait, op_quit, op_exit, op_room, op_noun
        dw op_verb, op_adve, op_goto, op_no1, op_no2, op_vbno, op_list, op_pict
        dw op_text, op_conn, op_weig, op_with, op_stre, newline, op_if, do_nothing

controls:
        dw do_nothing, want_one, do_nothing, do_nothing, want_one, do_nothing, do_nothing, bell
        dw cursor_left, cursor_right, cursor_down, cursor_up, clear_window, carriage_return, want_one, want_one
        dw delete, erase_left, erase_right, erase_above, erase_below, do_nothing, do_nothing, do_nothing
        dw flip_inverse, do_nothing, want_one, do_nothing, do_nothing, do_nothing, home, want_two

octants:
        dw right_up, right_down, left_up, left_down, up_right, down_right, up_left, down_left

pixel_bits:
        db 80h, 40h, 20h, 10h, 08h, 04h, 02h, 01h

; The opcodes for objects and rooms, and descriptions.

op_get: call need_slot
        call pop_object
        call is_carried
        jr z,have_it
        call is_here
        jr nz,_not_here
        push hl
        call find_object
        ld a,(weight)
        add a,(hl)              ; the total wraps at 256
        ld hl,strength
        cp (hl)
        pop hl
        ld c,say_too_heavy
        jp nc,conclude
        ld (weight),a
        ld de,carried
        jr store_location
_not_here:
        ld c,say_not_here
        jp conclude

; An object that is not defined moves before it is found missing.
op_drop:
        call need_slot
        call pop_object
        call is_carried
        jr nz,_have_not
        call store_here
        call find_object
        ld a,(weight)
        sub (hl)
        ld (weight),a
        ret
_have_not:
        ld c,say_have_not
        jp conclude

have_it:
        ld c,say_have_it
        jp conclude

nowhere:
        ld c,say_nowhere
        jp conclude

op_brin:
        call pop_object
        call is_carried
        jr z,have_it
        ld a,d
        or e
        jr z,nowhere
store_here:
        ld de,(room)
; Stores DE at HL. Keeps BC.
store_location:
        ld (hl),e
        inc hl
        ld (hl),d
        ret

op_find:
        call pop_object
        call is_carried
        ret z
        ld a,d
        or e
        jr z,nowhere
        jp go_to

op_swap:
        call pop_object
        push de
        push hl
        call pop_object
        ex (sp),hl
        call store_location
        pop hl
        pop de
        jr store_location

op_to:  call pop_value
        push de
        call pop_object
        pop de
        jr store_location

; The object is the right operand, though GAC's manual says otherwise.
op_in:  call pop_object
        push de
        call pop_value
        pop hl
        or a
        sbc hl,de
        jp push_if_zero

op_avai:
        call pop_object
        call is_carried
        call nz,is_here
        jp push_if_zero

op_carr:
        call pop_object
        call is_carried
        jp push_if_zero

op_here:
        call pop_object
        call is_here
        jp push_if_zero

op_at:  call need_slot
        call pop_value
        call is_here
        jp push_if_zero

; Each sets the zero flag if location DE is as its name says, and changes only A.
is_carried:
        ld a,d
        cp high carried
        ret
is_here:
        ld a,(room)
        cp e
        ret nz
        ld a,(room+1)
        cp d
        ret

op_weig:
        call pop_object
        call find_object
        ld a,(hl)
        jp push_byte

op_with:
        ld de,carried
        jp push_value

op_room:
        ld de,(room)
        jp push_value

op_conn:
        call find_here
        push hl
        call pop_byte
        pop hl
        call find_exit
        jp c,push_value
        xor a
        jp push_byte

op_obj: call pop_object
; Prints the name of object C.
print_object:
        call decode_object
        jp print_buffer

op_list:
        call pop_value
        ld a,d
        or e
        jp z,illegal_value
        call first_object
        jr c,list_objects
        ld hl,nothing
        jp print_string

; Prints the names of the objects at location DE, of which C is the first.
list_objects:
        xor a                   ; shows nothing, but counts as a control code's parameter
_name:  call put
        push bc
        push de
        call print_object
        pop de
        pop bc
        call next_object
        ld a,','
        jr c,_name
        ret

op_desc:
        call pop_value
        ex de,hl
        jr hook_describe

op_goto:
        call pop_value
; Moves to room DE.
go_to:  ld (room),de
look:   call need_slot
        ld hl,(room)
; Describes room HL.
hook_describe:
        ex de,hl
        ld hl,markers
        ld a,(hl)
        and any_light
        jr z,describe_dark
        set marker_seen,(hl)
        call find_room
        jr nc,_missing
        push de
        push hl
        call show_picture
        pop hl
        xor a
        call find_exit          ; there is none for verb 0, so this ends at the text
        call decode
        call print_buffer
        pop de
        jr describe_objects
_missing:
        ld hl,(high_table)      ; GAC takes a picture number from just past the rooms
        call show_picture
        jp no_room

describe_dark:
        ld hl,flags
        bit text_only,(hl)
        jr nz,_say
        call clear_picture
        call full_window
_say:   ld c,say_dark
        jp print_message

; Lists what is in room DE. GAC first goes through the names unheard, which leaves them in the text buffer.
describe_objects:
        call first_object
        ret nc
        push bc
_unheard:
        push bc
        push de
        call decode_object
        pop de
        pop bc
        call next_object
        jr c,_unheard
        push de
        ld c,say_also_see
        call print_message
        pop de
        pop bc
        jr list_objects

; Unless pictures are off, shows the one whose number is at HL, and chooses the window to suit.
show_picture:
        ld a,(flags)
        bit text_only,a
        ret nz
        ld e,(hl)
        inc hl
        ld d,(hl)
        ld a,d
        or e
        jp z,full_window
        push de
        call clear_picture
        call lower_window
        pop de
        call find_picture
        ret nc
hook_picture:
        call draw_picture
        jp newline

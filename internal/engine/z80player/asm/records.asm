; Finding records in the database. The first of a number wins.

; Puts each object in its first room. Of two records with one number, here the last wins.
place_objects:
        ld hl,(objects)
_object:
        ld a,(hl)
        or a
        ret z
        ld c,a
        push hl
        inc hl
        inc hl
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        push de
        call locate
        pop de
        call store_location
        pop hl
        inc hl
        ld e,(hl)
        ld d,0
        inc hl
        add hl,de
        jr _object

; Searches the messages or objects at HL for number C. Returns carry, and HL after the length byte. Keeps C.
find_short:
        ld d,0
_record:
        ld a,(hl)
        or a
        ret z
        inc hl
        ld e,(hl)
        inc hl
        cp c
        scf
        ret z
        add hl,de
        jr _record

; Returns HL at the weight of object C, or fails.
find_object:
        ld hl,(objects)
        call find_short
        ret c
        jp no_object

; Returns HL at the picture number of the present room, or fails.
find_here:
        ld de,(room)
        call find_room
        ret c
        jp no_room

; Searches for room DE. Returns carry, and HL at its picture number. Keeps DE.
find_room:
        ld hl,(rooms)
_record:
        call match_number
        ret z
        call read_length
        ret c
        add hl,bc
        jr _record

; Searches for picture DE. Returns carry, and HL at its record.
find_picture:
        ld hl,(pictures)
_record:
        push hl
        call match_number
        call nz,read_length
        pop hl
        ret z
        ret c
        add hl,bc               ; a picture's length counts its whole record
        jr _record

; Searches for the conditions of room DE. Returns carry, and HL at their bytecode.
find_local:
        ld hl,(local_tables)
_record:
        call match_number
        ret z
        ret c
_condition:
        call skip_condition
        inc hl
        or a
        jr nz,_condition
        jr _record

; Passes the word at HL. Sets the zero flag if it closes the table, else carry if it is DE. Keeps DE.
match_number:
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        ld a,b
        or c
        ret z
        ld a,c
        xor e
        ret nz
        ld a,b
        xor d
        ret nz
        sub 1
        ret

; Passes the word at HL and returns it in BC. Keeps the flags.
read_length:
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        ret

; Searches a room for verb A, given HL at its picture number.
; Returns carry and the destination in DE, or else HL at the room's text.
find_exit:
        ld c,a
        inc hl
        inc hl
_exit:  ld a,(hl)
        inc hl
        or a
        ret z
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        cp c
        jr nz,_exit
        scf
        ret

; Return carry, and in C the first object at location DE, or the next after C. Both keep DE.
first_object:
        ld c,0
        jr search_objects
next_object:
        or a
        inc c
        ret z
search_objects:
        ld l,c
        ld h,0
        add hl,hl
        push de
        ld de,locations
        add hl,de
        pop de
_object:
        ld a,(hl)
        inc hl
        xor e
        jr nz,_other
        ld a,(hl)
        xor d
        jr z,_found
_other: inc hl
        inc c
        jr nz,_object
        ret
_found: scf
        ret

; Returns HL at the length byte of the token in the low 11 bits of BC. Keeps BC and DE.
find_token:
        ld a,(indexed)
        or a
        call z,index_tokens
        push de
        ld a,b
        xor c
        and 7
        xor c                   ; the token's number over 8, rotated left by three
        rrca
        rrca
        rrca
        ld l,a
        ld h,high token_index
        ld a,(hl)
        inc h
        ld h,(hl)
        ld l,a
        ld a,c
        and 7
        call nz,skip_tokens
        pop de
        ret

; Moves HL on by A tokens.
skip_tokens:
        ld d,0
_token: ld e,(hl)
        inc hl
        add hl,de
        dec a
        jr nz,_token
        ret

; Notes where every eighth token lies. Each wait forgets the index, since the tables may be patched meanwhile.
; Keeps BC and DE.
index_tokens:
        push bc
        push de
        ld bc,token_index
        ld hl,(dictionary)
_eight: ld a,l
        ld (bc),a
        inc b
        ld a,h
        ld (bc),a
        dec b
        ld a,8
        call skip_tokens
        ld de,(dictionary_end)
        ld a,l
        sub e
        ld a,h
        sbc a,d
        jr nc,_done
        inc c
        jr nz,_eight
_done:  ld a,1
        ld (indexed),a
        pop de
        pop bc
        ret

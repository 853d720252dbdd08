package sysvar

// Names gives the address of every variable, by its name in the manual with _ in place of a space or a hyphen.
func Names() map[string]uint16 {
	return map[string]uint16{
		"KSTATE": KState, "LAST_K": LastK, "REPDEL": RepDel, "REPPER": RepPer, "DEFADD": 0x5C0B, "K_DATA": 0x5C0D,
		"TVDATA": 0x5C0E, "STRMS": Strms, "CHARS": Chars, "RASP": Rasp, "PIP": 0x5C39, "ERR_NR": ErrNr, "FLAGS": Flags,
		"TV_FLAG": TVFlag, "ERR_SP": ErrSP, "LIST_SP": 0x5C3F, "MODE": Mode, "NEWPPC": 0x5C42, "NSPPC": 0x5C44,
		"PPC": 0x5C45, "SUBPPC": 0x5C47, "BORDCR": BordCr, "E_PPC": 0x5C49, "VARS": Vars, "DEST": 0x5C4D, "CHANS": Chans,
		"CURCHL": CurChl, "PROG": Prog, "NXTLIN": 0x5C55, "DATADD": DatAdd, "E_LINE": ELine, "K_CUR": KCur,
		"CH_ADD": ChAdd, "X_PTR": 0x5C5F, "WORKSP": WorkSp, "STKBOT": StkBot, "STKEND": StkEnd, "BREG": 0x5C67,
		"MEM": Mem, "FLAGS2": 0x5C6A, "DF_SZ": DFSz, "S_TOP": 0x5C6C, "OLDPPC": 0x5C6E, "OSPPC": 0x5C70, "FLAGX": FlagX,
		"STRLEN": 0x5C72, "T_ADDR": TAddr, "SEED": 0x5C76, "FRAMES": 0x5C78, "UDG": UDG, "COORDS": 0x5C7D,
		"P_POSN": PPosn, "PR_CC": PrCC, "ECHO_E": EchoE, "DF_CC": DFCC, "DFCCL": DFCCL, "S_POSN": SPosn,
		"SPOSNL": SPosnL, "SCR_CT": ScrCt, "ATTR_P": AttrP, "MASK_P": 0x5C8E, "ATTR_T": AttrT, "MASK_T": 0x5C90,
		"P_FLAG": 0x5C91, "MEMBOT": MemBot, "NMIADD": 0x5CB0, "RAMTOP": RAMTop, "P_RAMT": PRAMT,
	}
}

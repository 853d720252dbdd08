package spectrum

// System variables of the ROM.
const (
	varLastKey    = 0x5c08
	varChars      = 0x5c36
	varFlags      = 0x5c3b
	varErrorStack = 0x5c3d
	varMode       = 0x5c41
	varEditLine   = 0x5c59
	varCursor     = 0x5c5b
	varWorkspace  = 0x5c61
	varFlagX      = 0x5c71
)

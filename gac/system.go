package gac

// The system messages. The engine prints those from MessagePrompt up by itself.
const (
	MessageFirstSystem = 239 // the lowest: the editor's Quickstart file defines it, but the engine does not print it
	MessagePrompt      = 240 // "What now?"
	MessageCannot      = 241 // no condition answered the command
	MessagePardon      = 242 // the command has no known word
	MessagePressAKey   = 243 // the offer of another game
	MessageAreYouSure  = 244 // the question of QUIT
	MessageAlreadyHave = 245 // the object is already carried
	MessageNotCarried  = 246 // the object is not carried
	MessageNotHere     = 247 // the object is not here
	MessageTooHeavy    = 248 // the object is too heavy
	MessageScore       = 249 // before the score
	MessageTook        = 250 // between the score and the turns
	MessageDark        = 251 // in place of a dark room's description
	MessageCannotFind  = 252 // the object is nowhere
	MessageAlsoSee     = 253 // before the objects of a room
	MessageOkay        = 254 // printed by OKAY
	MessageTurns       = 255 // after the turns
)

// The system markers, which the engine itself reads or sets.
const (
	MarkerDescribed    = 0 // set by every description of a room that is not dark
	MarkerLitPlace     = 1 // the room needs no light; set in a new game
	MarkerHasLight     = 2 // the player has a light
	MarkerNoFinalScore = 3 // the end of the game prints no score
)

// The system counters.
const (
	CounterScore     = 0
	CounterTurnsLow  = 126 // the low byte of the turn count
	CounterTurnsHigh = 127 // its high byte
)

// NounIt is the noun that stands for the last one used.
const NounIt = 255

package workspace

import "github.com/zxgac/zxgac/gac"

// help explains a word of the language. The meaning and the trap are Markdown.
type help struct {
	form, meaning, trap string
}

const (
	trapBitwise = "It works bit by bit and has no precedence, so `VERB GET AND NO1 > 0` is false for every even noun. " +
		"Put comparisons in brackets."
	trapSigned      = "It looks at the sign of the difference, and applies to all that stands to its left."
	trapWeight      = "Moving an object to or from the player in this way leaves the weight carried wrong."
	trapDescription = "The description overwrites the bottom row, so put `LF` between a message and this."
	trapFill        = "It follows the point's column up and down, and fills sideways from there. What it cannot reach so stays empty."
)

var opcodeHelp = [gac.OpCount]help{
	gac.OpNop:     {"NOP", "Does nothing.", ""},
	gac.OpAnd:     {"x AND y", "True if both are.", trapBitwise},
	gac.OpOr:      {"x OR y", "True if either is.", trapBitwise},
	gac.OpNot:     {"NOT x", "True if x is 0.", "It takes only the next value: write `NOT ( a AND b )`."},
	gac.OpXor:     {"x XOR y", "True if one is and the other is not.", trapBitwise},
	gac.OpHold:    {"HOLD x", "Pauses for x fiftieths of a second, or until a key.", ""},
	gac.OpGet:     {"GET object", "Takes the object.", "If it is carried, elsewhere or too heavy, the engine says so and acts as `WAIT`."},
	gac.OpDrop:    {"DROP object", "Drops the object.", "If it is not carried, the engine says so and acts as `WAIT`."},
	gac.OpSwap:    {"object SWAP object", "Exchanges the places of two objects.", trapWeight},
	gac.OpTo:      {"object TO room", "Puts the object in a room, or `nowhere`.", trapWeight},
	gac.OpObj:     {"OBJ object", "Prints the object's name.", ""},
	gac.OpSet:     {"SET marker", "Sets the marker.", ""},
	gac.OpReset:   {"RESE marker", "Resets the marker.", ""},
	gac.OpIsSet:   {"SET? marker", "True if the marker is set.", ""},
	gac.OpIsReset: {"RES? marker", "True if the marker is reset.", ""},
	gac.OpCset:    {"x CSET counter", "Gives the counter the value x.", "A counter holds only the low byte: 0 to 255."},
	gac.OpCtr:     {"CTR counter", "The value of the counter.", ""},
	gac.OpDecr:    {"DECR counter", "Takes 1 from the counter, and stops at 0.", ""},
	gac.OpIncr:    {"INCR counter", "Adds 1 to the counter, and stops at 255.", ""},
	gac.OpIsEqu:   {"x EQU? counter", "True if the counter equals x.", "Only the low byte of x counts."},
	gac.OpDesc:    {"DESC room", "Describes a room without moving the player.", trapDescription},
	gac.OpLook:    {"LOOK", "Describes the player's room.", trapDescription},
	gac.OpMess:    {"MESS message", "Prints a message, or a text in quotes.", "A message that is not defined ends the game."},
	gac.OpPrin:    {"PRIN x", "Prints a number.", "Values have 16 bits, so `2 - 7` prints as 65531."},
	gac.OpRand:    {"RAND x", "A random number from 0 to x-1, for x up to 255.", "It uses up a number even if the rest of the test is false."},
	gac.OpLess:    {"x < y", "True if x is less than y.", trapSigned},
	gac.OpGreater: {"x > y", "True if x is greater than y.", trapSigned},
	gac.OpEqual:   {"x = y", "True if x equals y.", "It applies to all that stands to its left."},
	gac.OpSave:    {"SAVE", "Saves the position to tape.", "It overwrites the rest of the typed line."},
	gac.OpLoad:    {"LOAD", "Loads a position from tape.", "It restores the words of the command that saved, and describes nothing: follow it with `LOOK WAIT`."},
	gac.OpHere:    {"HERE object", "True if the object lies in the player's room.", "An object that is carried is not here: `AVAI` takes both."},
	gac.OpAvai:    {"AVAI object", "True if the object is carried, or lies in the player's room.", ""},
	gac.OpCarr:    {"CARR object", "True if the object is carried.", ""},
	gac.OpAdd:     {"x + y", "The sum, in 16 bits.", ""},
	gac.OpSub:     {"x - y", "The difference, in 16 bits.", ""},
	gac.OpTurn:    {"TURN", "The number of turns so far. It is 1 for the first command.", ""},
	gac.OpAt:      {"AT room", "True if the player is in the room.", ""},
	gac.OpBrin:    {"BRIN object", "Brings the object to the player's room.", "If it is carried or nowhere, the engine says so and acts as `WAIT`."},
	gac.OpFind:    {"FIND object", "Moves the player to where the object is.", "If it is nowhere, the engine says so and acts as `WAIT`."},
	gac.OpIn:      {"room IN object", "True if the object is in the room.", "The room comes first, although GAC's manual says otherwise."},
	gac.Op28:      {"OP28 x", "Does nothing, and leaves x on the stack.", ""},
	gac.Op29:      {"x OP29 y", "Does nothing, and leaves x and y on the stack.", ""},
	gac.OpOkay:    {"OKAY", "Prints message 254, and then acts as `WAIT`.", ""},
	gac.OpWait:    {"WAIT", "Skips the remaining conditions, and reads the next command.", "In the high table it ends only that table."},
	gac.OpQuit:    {"QUIT", "Asks the player, and ends the game if the answer is yes.", ""},
	gac.OpExit:    {"EXIT", "Ends the game. It prints the score, unless marker 3 is set.", ""},
	gac.OpRoom:    {"ROOM", "The number of the player's room.", ""},
	gac.OpNoun:    {"NOUN word", "True if either noun of the command is this one.", "`NOUN 0` is true unless the command has two."},
	gac.OpVerb:    {"VERB word", "True if the command has this verb.", "If the verb is an exit of the room, the player moves and no condition sees it."},
	gac.OpAdve:    {"ADVE word", "True if the command has this adverb.", ""},
	gac.OpGoto:    {"GOTO room", "Moves the player to the room, and describes it. The rest of the table still runs.", trapDescription},
	gac.OpNo1:     {"NO1", "The number of the command's first noun, or 0.", ""},
	gac.OpNo2:     {"NO2", "The number of the command's second noun, or 0.", ""},
	gac.OpVbno:    {"VBNO", "The number of the command's verb, or 0.", ""},
	gac.OpList:    {"LIST room", "Prints the names of the objects in a room. `LIST WITH` gives those that are carried.", "`LIST 0` ends the game."},
	gac.OpPict:    {"PICT", "Turns pictures on.", ""},
	gac.OpText:    {"TEXT", "Turns pictures off.", ""},
	gac.OpConn:    {"CONN verb", "The room to which the verb leads from here, or 0.", ""},
	gac.OpWeig:    {"WEIG object", "The weight of the object.", ""},
	gac.OpWith:    {"WITH", "The room number of objects that are carried.", ""},
	gac.OpStre:    {"STRE x", "Sets the player's strength. The weight carried must stay below it.", "It restarts the random numbers, so luck is then the same in every game."},
	gac.OpLF:      {"LF", "Starts a new line.", ""},
	gac.OpIf:      {"IF ( test ) actions END", "Skips to the next `END` if the test is 0.", "IFs do not nest. A true one stops the engine's complaint, even if it prints nothing."},
	gac.OpEnd:     {"END", "Ends a condition.", ""},
}

// negatedHelp is for the operators that compile to a comparison and NOT, by that comparison.
var negatedHelp = map[gac.Op]help{
	gac.OpGreater: {"x <= y", "True if x is at most y. It is compiled as `NOT ( x > y )`.", trapSigned},
	gac.OpLess:    {"x >= y", "True if x is at least y. It is compiled as `NOT ( x < y )`.", trapSigned},
	gac.OpEqual:   {"x <> y", "True if x differs from y. It is compiled as `NOT ( x = y )`.", "It applies to all that stands to its left."},
}

var keywordHelp = map[string]help{
	"adverb":     {"adverb [N] WORD...", "An adverb and its synonyms.", ""},
	"author":     {`author "text"`, "Who wrote the game.", ""},
	"blurb":      {`blurb "text"`, "A paragraph about the game, for its web page and for catalogues.", ""},
	"case":       {"case keep", "Stops the warning that GAC's editor would lose a word's mixed case.", ""},
	"char":       {`char "é" CODE`, "Gives a character a code of your choosing.", ""},
	"const":      {"const NAME N", "A name for a number.", ""},
	"counter":    {"counter [N] NAME...", "Names for counters, which hold 0 to 255.", "Counter 0 is the score, and 126 and 127 count turns."},
	"delete":     {"delete KIND ID", "Removes a record, a word or a condition.", ""},
	"dictionary": {`dictionary "WORD"...`, "The stored words in their order, for a byte-identical build.", ""},
	"duplicate":  {"duplicate RECORD", "A second record with the same number.", ""},
	"exit":       {"exit VERB ROOM", "A way out of the room above.", "No condition can stop the move. For a door, use `GOTO`."},
	"expand":     {"expand all|descriptions|exits|fillers|pronoun|scenery ...", "Conditions that the compiler writes for each object or rule, at this place in the low table.", "`zxgac build` reports the memory that they take."},
	"feature":    {"feature NAME", "Starts statements that `without NAME` leaves out. They run to the next `feature` line, or `feature none`.", ""},
	"font":       {`font "file"`, "The game's font.", ""},
	"glyph":      {"glyph CHARACTER ROWS", "The shape of one character.", ""},
	"high":       {"high", "Conditions that run before each command is read.", "They see the words of the last command."},
	"ifid":       {`ifid "UUID"`, "The identifier by which catalogues and saved games know the work.", "Never copy it to another game."},
	"include":    {`include "file"`, "The statements of another file, relative to this one.", ""},
	"insert":     {"insert TABLE N CONDITION", "Puts conditions before the Nth of a table.", ""},
	"local":      {"local ROOM", "More conditions for a room that is defined elsewhere.", ""},
	"low":        {"low", "Conditions that run after each command, once the room's own have.", ""},
	"marker":     {"marker [N] NAME...", "Names for markers, which are set or reset.", "The engine uses markers 0 to 3."},
	"message":    {`message ID "text"`, "A message. The engine prints those from 240 up.", ""},
	"name":       {"name KIND N NAME", "A name for a record that is defined elsewhere.", ""},
	"noun":       {"noun [N] WORD...", "A noun and its synonyms. Noun 255 is the pronoun.", ""},
	"object":     {`object ID "text" [room ROOM] [weight N] [nouns WORD...]`, "A thing that can lie in a room or be carried.", ""},
	"picture":    {`picture ID [from "image" [budget BYTES] [crop]]`, "A picture, followed by its drawing commands. With `from`, zxgac traces an image first.", ""},
	"region":     {`region "Name" [ROOM...]`, "A group of rooms on the map. With no list, it takes the rooms that follow.", ""},
	"replace":    {"replace RECORD", "Overrides an earlier record or condition.", ""},
	"room":       {`room ID "text" [picture PICTURE]`, "A room, followed by its exits and conditions.", ""},
	"scenery":    {`scenery WORD... ["text"]`, "A thing in the room above that can be examined, and is not an object.", ""},
	"scratch":    {"scratch BYTES", "The unused bytes of the header, for a byte-identical build.", ""},
	"screen":     {`screen "file"`, "The loading screen.", ""},
	"start":      {"start ROOM", "Where the game begins.", ""},
	"string":     {`string KEY "text"`, "Replaces something that the engine shows or reads by itself.", ""},
	"tail":       {"tail TABLE BYTES", "What follows a table's last record, for a byte-identical build.", ""},
	"title":      {`title "text"`, "The name on the tape, the map and the web page.", ""},
	"unsorted":   {"unsorted verbs", "Keeps the verbs, nouns or adverbs in the order that they are written.", ""},
	"verb":       {"verb [N] WORD...", "A verb and its synonyms.", "A typed word matches the first entry that starts with it."},
	"version":    {"version 1", "The version of the language that the source needs.", ""},
	"without":    {"without NAME...", "Leaves out features, as of the standard library.", ""},
}

var drawingHelp = map[string]help{
	"BGFILL":  {"BGFILL x,y", "Fills with colours only, and sets no pixels.", trapFill},
	"BORDER":  {"BORDER colour", "The colour of the border. It stays after the picture.", ""},
	"BRIGHT":  {"BRIGHT n", "0 or 1, or 8 to leave each cell's brightness as it is.", ""},
	"CALL":    {"CALL picture", "Draws another picture, which shares the colours.", ""},
	"ELLIPSE": {"ELLIPSE x,y x,y", "An ellipse, from its centre and a corner of its box.", ""},
	"FILL":    {"FILL x,y", "Fills with solid ink.", trapFill},
	"FLASH":   {"FLASH n", "0 or 1, or 8 to leave each cell's flashing as it is.", ""},
	"INK":     {"INK colour", "The colour of the pixels that are drawn.", "A cell of 8 by 8 pixels has only one ink and one paper."},
	"LINE":    {"LINE x,y x,y...", "A line, or a chain of lines. y runs upwards from 48 to 175.", ""},
	"NOP":     {"NOP n", "A code that does nothing.", ""},
	"PAPER":   {"PAPER colour", "The background of each cell that is drawn in.", ""},
	"PLOT":    {"PLOT x,y", "A point. y runs upwards from 48 to 175.", ""},
	"POLYGON": {"POLYGON [SHADE] x,y x,y x,y...", "A filled or shaded shape of any outline.", "It becomes a line for each edge and some fills, which all count as commands."},
	"RECT":    {"RECT x,y x,y", "A rectangle between two corners.", ""},
	"SHADE":   {"SHADE x,y", "Fills with a chequer.", trapFill},
}

package trace

import "github.com/zxgac/zxgac/gac"

// End says why an engine came to rest.
type End string

// The ways to end a record.
const (
	EndPrompt End = "prompt" // it is about to read a line
	EndKey    End = "key"    // QUIT has asked its question
	EndName   End = "name"   // SAVE or LOAD has asked for a file name
	EndOver   End = "over"   // the game has ended; message 243 is not yet printed
	EndError  End = "error"  // a run-time error, whose text is not printed
	EndHang   End = "hang"   // an endless loop; nothing else in the record can be relied on
)

// Waiting reports whether the engine wants more input.
func (e End) Waiting() bool { return e == EndPrompt || e == EndKey || e == EndName }

// Valid reports whether e is one of the constants.
func (e End) Valid() bool { return e.Waiting() || e == EndOver || e == EndError || e == EndHang }

// Reason names a run-time error.
type Reason string

// The run-time errors. All but the last are the original engine's own words.
const (
	StackEmpty      Reason = "Stack empty"
	StackFull       Reason = "Stack full"
	RoomNotFound    Reason = "Room not found"
	ObjectNotFound  Reason = "Object not found"
	MessageNotFound Reason = "Message not found"
	IllegalValue    Reason = "Illegal value"
	ROMError        Reason = "ROM error" // such as a picture that draws above its frame
)

// Record is what happened between one input and the next. Its slices are the caller's to keep.
type Record struct {
	// Input is the line as it was given, and is empty in the record of a Restart.
	Input string
	// Text is what was printed, with the prompt and without the echo of typing. It holds the codes from 20 up,
	// and \n for code 0A. Other control codes, and the parameters of all, are left out.
	Text string
	End  End
	// Reason is set for EndError.
	Reason Reason
	// Cause is the condition that was running at EndError, EndHang, EndKey or EndName. Its Index is 0 if none was.
	Cause gac.ConditionID
	State gac.State

	// Fired lists, in order, the conditions that fired: see Trigger.
	Fired []gac.ConditionID
	// Messages lists, in order, the messages that were printed, the engine's own among them.
	Messages []uint8
	// Rooms lists, in order, the rooms that the engine set out to describe, in the dark too.
	Rooms []uint16
	// Picture is the last picture that a description began to draw, or 0 if none did.
	Picture uint16
	// Holds lists the HOLDs that were passed, so that a player program can pause for them.
	Holds []Hold

	// Loaded is the position that a LOAD was given, so that a trace can replay with no tape.
	// It is for whoever keeps the Store to fill in: an Engine leaves it nil.
	Loaded *gac.State
}

// Hold is a pause in a Record's text.
type Hold struct {
	At     int    `json:"at"`     // how many bytes of Text come before it
	Frames uint16 `json:"frames"` // its length, at 50 to the second
}

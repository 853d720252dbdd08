package game

import "strings"

// The engine's own strings, as keys of Game.Strings.
const (
	StringNothing      = "nothing"
	StringFileName     = "file_name"
	StringTapeError    = "tape_error"
	StringAnd          = "and"
	StringThen         = "then"
	StringNo           = "no"
	StringStartTape    = "start_tape"
	StringPlayTape     = "play_tape"
	StringError        = "error"
	StringAfterError   = "after_error"
	StringStackEmpty   = "stack_empty"
	StringStackFull    = "stack_full"
	StringNoRoom       = "room_not_found"
	StringNoObject     = "object_not_found"
	StringNoMessage    = "message_not_found"
	StringIllegalValue = "illegal_value"
	StringOutOfRange   = "picture_out_of_range"
	StringBadPicture   = "bad_picture"
	StringTextTooLong  = "text_too_long"
)

// MaxString is the longest engine string, in characters.
const MaxString = 72

// StringKeys lists the keys of Game.Strings.
var StringKeys = []string{
	StringNothing, StringFileName, StringTapeError, StringAnd, StringThen, StringNo, StringStartTape, StringPlayTape,
	StringError, StringAfterError, StringStackEmpty, StringStackFull, StringNoRoom, StringNoObject, StringNoMessage,
	StringIllegalValue, StringOutOfRange, StringBadPicture, StringTextTooLong,
}

// EngineString describes something that the engine prints or reads by itself, and that a game may replace.
type EngineString struct {
	Usual   string
	Longest int
	// Typed is set for a word that the engine reads, which is in plain capitals.
	Typed bool
	// About tells a translator what it is for.
	About string
}

// EngineStrings describes each of StringKeys.
var EngineStrings = map[string]EngineString{
	StringNothing:      {Usual: "nothing", Longest: MaxString, About: "Stands for a list of objects that is empty."},
	StringFileName:     {Usual: "\r\nEnter name\r\nof game position...", Longest: MaxString, About: "Asked by SAVE and LOAD."},
	StringTapeError:    {Usual: "\r\nTAPE ERROR... Press a key.\r\n", Longest: MaxString, About: "Said when SAVE or LOAD fails."},
	StringAnd:          {Usual: "AND", Longest: 12, Typed: true, About: "Typed between two commands."},
	StringThen:         {Usual: "THEN", Longest: 12, Typed: true, About: "Typed between two commands."},
	StringNo:           {Usual: "N", Longest: 1, Typed: true, About: "The key that answers no when QUIT asks message 244. Any other key is yes."},
	StringStartTape:    {Usual: "Start tape and press any key.", Longest: 64, About: "Said by SAVE. Rows break after 32 characters, even inside a word."},
	StringPlayTape:     {Usual: "Play the tape, or press SPACE.", Longest: 64, About: "Said by LOAD. Rows break after 32 characters, even inside a word."},
	StringError:        {Usual: "ERROR:", Longest: 16, About: "Comes before the cause of a run-time error."},
	StringAfterError:   {Usual: "Press a key to start again.", Longest: 48, About: "Said after a run-time error."},
	StringStackEmpty:   errorCause("Stack empty"),
	StringStackFull:    errorCause("Stack full"),
	StringNoRoom:       errorCause("Room not found"),
	StringNoObject:     errorCause("Object not found"),
	StringNoMessage:    errorCause("Message not found"),
	StringIllegalValue: errorCause("Illegal value"),
	StringOutOfRange:   errorCause("Picture out of range"),
	StringBadPicture:   errorCause("Bad picture"),
	StringTextTooLong:  errorCause("Text too long"),
}

func errorCause(usual string) EngineString {
	return EngineString{Usual: usual, Longest: 24, About: "The cause of a run-time error, which only a faulty game shows."}
}

// Holds reports whether source text can give the string this text.
func (s EngineString) Holds(text string) bool {
	if s.Typed && !IsPlainCapitals(text) {
		return false
	}
	return len(text) <= s.Longest && !strings.ContainsFunc(text, func(r rune) bool { return r > LastCode })
}

// EngineString returns the game's own form of an engine string, or else the usual one.
func (g *Game) EngineString(key string) string {
	if text, ok := g.Strings[key]; ok {
		return text
	}
	return EngineStrings[key].Usual
}

// IsPlainCapitals reports whether a word is one or more of the letters A to Z.
func IsPlainCapitals(word string) bool {
	return word != "" && !strings.ContainsFunc(word, func(r rune) bool { return r < 'A' || r > 'Z' })
}

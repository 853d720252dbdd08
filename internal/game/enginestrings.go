package game

import "strings"

// The engine's own strings, as keys of Game.Strings.
const (
	StringNothing   = "nothing"
	StringFileName  = "file_name"
	StringTapeError = "tape_error"
)

// MaxString is the longest engine string, in characters.
const MaxString = 72

// StringKeys lists the keys of Game.Strings.
var StringKeys = []string{StringNothing, StringFileName, StringTapeError}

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
	StringNothing:   {Usual: "nothing", Longest: MaxString, About: "Stands for a list of objects that is empty."},
	StringFileName:  {Usual: "\r\nEnter name\r\nof game position...", Longest: MaxString, About: "Asked by SAVE and LOAD."},
	StringTapeError: {Usual: "\r\nTAPE ERROR... Press a key.\r\n", Longest: MaxString, About: "Said when SAVE or LOAD fails."},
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

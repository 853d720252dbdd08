package game

import (
	"maps"

	"github.com/zxgac/zxgac/gac"
)

// Places says where each part of a game stands in its source, or in its dump.
// A lookup that finds no line gives only the file.
type Places struct {
	File       string
	Records    map[Place]Pos
	Conditions map[gac.ConditionID]Pos
	Generated  map[gac.ConditionID]bool // the conditions that the compiler wrote, as for an expand statement
	Words      map[WordPlace]Pos
	Commands   map[int][]Pos // by picture
	Chars      map[rune]Pos  // the char lines
}

// Place is a record, or with an Exit from 1, one of a room's exits. The start room is the zero value.
type Place struct {
	Ref          gac.Ref
	Number, Exit int
}

// RecordPlace returns the Place of a record.
func RecordPlace(ref gac.Ref, n int) Place { return Place{Ref: ref, Number: n} }

// ExitPlace returns the Place of a room's exit, counting from 0.
func ExitPlace(room, i int) Place { return Place{Ref: gac.RefRoom, Number: room, Exit: i + 1} }

// WordPlace is one spelling of a verb, noun or adverb.
type WordPlace struct {
	Ref    gac.Ref
	Number int
	Text   string
}

// NewPlaces makes room for a source with so many statements.
func NewPlaces(file string, statements int) *Places {
	return &Places{
		File:       file,
		Records:    make(map[Place]Pos, 3*statements/2),
		Conditions: make(map[gac.ConditionID]Pos, statements/2),
		Words:      make(map[WordPlace]Pos, statements/2),
		Generated:  map[gac.ConditionID]bool{},
		Commands:   map[int][]Pos{},
		Chars:      map[rune]Pos{},
	}
}

// Overlaid returns the places of a source after a patch, which has those of all that it defines.
func (p *Places) Overlaid(patch *Places) *Places {
	return &Places{
		File:       p.File,
		Records:    overlaid(p.Records, patch.Records),
		Conditions: overlaid(p.Conditions, patch.Conditions),
		Generated:  overlaid(p.Generated, patch.Generated),
		Words:      overlaid(p.Words, patch.Words),
		Commands:   overlaid(p.Commands, patch.Commands),
		Chars:      overlaid(p.Chars, patch.Chars),
	}
}

func overlaid[K comparable, V any](under, over map[K]V) map[K]V {
	all := maps.Clone(under)
	maps.Copy(all, over)
	return all
}

func (p *Places) orFile(pos Pos) Pos {
	if pos.Line == 0 {
		return Pos{File: p.File}
	}
	return pos
}

// Where returns the line that defines a record, a word's number, or a named marker or counter.
func (p *Places) Where(ref gac.Ref, n int) Pos { return p.orFile(p.Records[RecordPlace(ref, n)]) }

// WhereStart returns the line that names the start room.
func (p *Places) WhereStart() Pos { return p.orFile(p.Records[Place{}]) }

// WhereExit returns the line of a room's exit, counting from 0.
func (p *Places) WhereExit(room, i int) Pos { return p.orFile(p.Records[ExitPlace(room, i)]) }

// WhereCommand returns the line of a picture's command, counting from 0.
func (p *Places) WhereCommand(picture, i int) Pos {
	if lines := p.Commands[picture]; i >= 0 && i < len(lines) {
		return lines[i]
	}
	return p.Where(gac.RefPicture, picture)
}

// WhereWord returns the line that holds one spelling of a verb, noun or adverb.
func (p *Places) WhereWord(ref gac.Ref, w gac.Word) Pos {
	return p.orFile(p.Words[WordPlace{ref, int(w.Number), w.Text}])
}

// WhereCondition returns the line on which a condition starts.
func (p *Places) WhereCondition(id gac.ConditionID) Pos { return p.orFile(p.Conditions[id]) }

// WhereChar returns the line that maps a character.
func (p *Places) WhereChar(r rune) Pos { return p.orFile(p.Chars[r]) }

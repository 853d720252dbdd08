package interp

import (
	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
)

// Command is one turn's words, each 0 if it is absent. A noun may be gac.NounIt.
type Command struct {
	Verb, Adverb, Noun1, Noun2 uint8
}

// Word is a typed word and what the parser made of it.
type Word struct {
	Text    string
	Command int     // which of the line's commands it belongs to, from 0
	Kind    gac.Ref // RefVerb, RefAdverb, RefNoun, or RefNone if it was dropped
	Number  uint8
}

// Parse divides a line into commands, each of which costs a turn. Only an empty line has none.
func (g *Game) Parse(line string) []Command {
	commands, _ := g.parseLine(line)
	return commands
}

// Words tells how each word of a line is taken. It leaves out an AND or THEN that ends a command.
func (g *Game) Words(line string) []Word {
	_, words := g.parseLine(line)
	return words
}

func (g *Game) parseLine(line string) (commands []Command, words []Word) {
	var buffer [trace.LineSize]byte
	copy(buffer[:trace.MaxLine], line)
	p := parser{game: g, line: &buffer}
	p.note = func(w Word) {
		w.Command = len(commands)
		words = append(words, w)
	}
	for last := buffer[0] == 0; !last; {
		var c Command
		c, last = p.next()
		commands = append(commands, c)
	}
	return commands, words
}

type parser struct {
	game *Game
	line *[trace.LineSize]byte
	at   int
	note func(Word) // may be nil
}

// next reads one command, and reports whether it used the line up.
func (p *parser) next() (c Command, last bool) {
	for {
		start := p.at
		for !separators[p.char(p.at)] {
			p.at++
		}
		if start < trace.LineSize {
			p.classify(&c, start)
		}
		if more, last := p.skipSeparators(); !more {
			return c, last
		}
	}
}

func (p *parser) char(at int) byte {
	if at >= trace.LineSize {
		return 0
	}
	return p.line[at]
}

// classify puts the word that was just passed into the first empty slot whose vocabulary knows it.
func (p *parser) classify(c *Command, start int) {
	// The first character always counts, even if it is a separator.
	typed := p.line[start:max(p.at, start+1)]
	var w Word
	fills := func(slot *uint8, v *Vocabulary, kind gac.Ref) bool {
		if *slot != 0 {
			return false
		}
		found := v.Lookup(typed)
		if found == nil || found.Number == 0 {
			return false
		}
		*slot = found.Number
		w.Kind, w.Number = kind, found.Number
		return true
	}
	noun := &c.Noun1
	if c.Noun1 != 0 {
		noun = &c.Noun2
	}
	if !fills(&c.Verb, &p.game.verbs, gac.RefVerb) && !fills(&c.Adverb, &p.game.adverbs, gac.RefAdverb) {
		fills(noun, &p.game.nouns, gac.RefNoun)
	}
	if p.note != nil && p.at > start {
		w.Text = string(typed)
		p.note(w)
	}
}

// skipSeparators moves from the end of a word to the command's next word, if there is more, or else past its end.
func (p *parser) skipSeparators() (more, last bool) {
	for ; ; p.at++ {
		switch c := p.char(p.at); {
		case c == 0 || c == ',' || c == '.' || c == ';' || c == '!':
			p.at++
			return false, c == 0
		case !separators[c]:
			return !p.skipWord(p.game.strings.And) && !p.skipWord(p.game.strings.Then), false
		}
	}
}

// skipWord passes a whole word, and stops on the separator after it.
func (p *parser) skipWord(word string) bool {
	for i := range len(word) {
		if p.char(p.at+i)&0x5F != word[i] {
			return false
		}
	}
	if !separators[p.char(p.at+len(word))] {
		return false
	}
	p.at += len(word)
	return true
}

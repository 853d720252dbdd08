// Package listing writes a game for people and programs to read: as UnGAC lists it, as JSON, and as a web page.
package listing

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// UnGACOptions are the options of John Elliott's UnGAC.
type UnGACOptions struct {
	Output  string // -O
	Verbose bool   // -V
	Skip    string // the letters after -S, in capitals
}

// sections are in the order of the listing, each with its letter for -S.
var sections = []struct {
	letter rune
	write  func(*lister)
}{
	{'V', func(l *lister) { l.words("Verbs", l.DB.Verbs) }},
	{'N', func(l *lister) { l.words("Nouns", l.DB.Nouns) }},
	{'A', func(l *lister) { l.words("Adverbs", l.DB.Adverbs) }},
	{'H', func(l *lister) { l.heading("High-priority conditions"); l.code(l.DB.High) }},
	{'C', (*lister).local},
	{'L', func(l *lister) { l.heading("Low-priority conditions"); l.code(l.DB.Low) }},
	{'O', (*lister).objects},
	{'R', (*lister).rooms},
	{'M', (*lister).messages},
	{'B', (*lister).start},
	{'F', (*lister).font},
	{'G', (*lister).graphics},
}

const sectionLetters = "ABCFGHLMNORV"

// ParseUnGAC takes UnGAC's options, in either case, out of a command line, and returns what is left.
func ParseUnGAC(args []string) (options UnGACOptions, rest []string, err error) {
	for i := 0; i < len(args); i++ {
		arg := args[i]
		switch name := strings.ToUpper(arg[:min(len(arg), 2)]); {
		case arg == "--":
			return options, append(rest, args[i:]...), nil
		case strings.EqualFold(arg, "-V"):
			options.Verbose = true
		case name == "-O":
			options.Output = arg[2:]
			if options.Output == "" && i+1 < len(args) {
				i++
				options.Output = args[i]
			}
			if options.Output == "" {
				return options, nil, fmt.Errorf("%s needs a file name, as in -Olisting.txt", arg)
			}
		case name == "-S":
			letters := strings.ToUpper(arg[2:])
			if letters == "" || strings.Trim(letters, sectionLetters) != "" {
				return options, nil, fmt.Errorf("%s: after -S comes one of the letters %s", plaintext.Printable(arg), sectionLetters)
			}
			options.Skip += letters
		default:
			rest = append(rest, arg)
		}
	}
	return options, rest, nil
}

// UnGAC lists a game's tables, with conditions as the stack machine runs them.
func UnGAC(g *game.Game, damage gac.Damage, options UnGACOptions) string {
	l := &lister{Game: g, verbose: options.Verbose}
	for _, section := range sections {
		if !strings.ContainsRune(options.Skip, section.letter) {
			section.write(l)
		}
	}
	if len(damage) > 0 {
		l.heading("Damage")
	}
	for _, fault := range damage {
		l.line(fault.Error(), "")
	}
	return l.out.String()
}

type lister struct {
	*game.Game
	verbose bool
	out     strings.Builder
}

func (l *lister) heading(title string) {
	if l.out.Len() > 0 {
		l.out.WriteByte('\n')
	}
	fmt.Fprintf(&l.out, "%s\n%s\n", title, strings.Repeat("=", len(title)))
}

func (l *lister) line(text, note string) {
	if note != "" {
		text = fmt.Sprintf("%-31s ; %s", text, note)
	}
	l.out.WriteString(strings.TrimRight(text, " ") + "\n")
}

// text keeps a record on one line.
func (l *lister) text(codes string) string {
	return strings.ReplaceAll(l.Charmap.Decode(codes), "\n", `\n`)
}

// note gives, in a verbose listing, the whole text of what a number refers to.
func (l *lister) note(ref gac.Ref, n int) string {
	if !l.verbose {
		return ""
	}
	if text, ok := fullText(l.Game, ref, n); ok {
		return l.text(text)
	}
	about := l.Describe(ref, n)
	if about == "" && n != 0 && ref >= gac.RefRoom && ref != gac.RefMarker && ref != gac.RefCounter && ref != gac.RefPicture {
		return fmt.Sprintf("(no such %v)", ref)
	}
	return about
}

// fullText returns, in the game's codes, the text of a record or all the spellings of a word.
func fullText(g *game.Game, ref gac.Ref, n int) (string, bool) {
	switch ref {
	case gac.RefRoom:
		if room := g.DB.Room(n); room != nil {
			return room.Text, true
		}
	case gac.RefObject:
		if object := g.DB.Object(n); object != nil {
			return object.Text, true
		}
	case gac.RefMessage:
		if message := g.DB.Message(n); message != nil {
			return message.Text, true
		}
	case gac.RefVerb, gac.RefNoun, gac.RefAdverb:
		spellings := g.DB.Synonyms(wordTables[ref], n)
		return strings.Join(spellings, "/"), spellings != nil
	}
	return "", false
}

var wordTables = map[gac.Ref]gac.Table{gac.RefVerb: gac.TableVerbs, gac.RefNoun: gac.TableNouns, gac.RefAdverb: gac.TableAdverbs}

func (l *lister) words(title string, words []gac.Word) {
	l.heading(title)
	for _, w := range words {
		l.line(fmt.Sprintf("%3d: %s", w.Number, l.text(w.Text)), "")
	}
}

func (l *lister) local() {
	l.heading("Local conditions")
	for i, local := range l.DB.Local {
		if i > 0 {
			l.line("", "")
		}
		l.line(fmt.Sprintf("Room %d:", local.Room), l.note(gac.RefRoom, int(local.Room)))
		l.code(local.Code)
	}
}

func (l *lister) code(table gac.Code) {
	for i, code := range table.Split() {
		if i > 0 {
			l.line("", "")
		}
		notes := l.operandNotes(code)
		for in := range code.Instructions() {
			if in.Op == gac.OpPush {
				l.line(fmt.Sprint("    PUSH ", in.Value), "")
			} else {
				l.line("    "+in.Op.String(), strings.Join(notes[in.Offset], "; "))
			}
		}
	}
}

// operandNotes says, for the offset of each opcode, what the constants that it takes refer to.
func (l *lister) operandNotes(code gac.Code) map[int][]string {
	if !l.verbose {
		return nil
	}
	notes := map[int][]string{}
	for _, statement := range bytecode.Parse(code) {
		for e := range statement.Walk() {
			for i := range e.Args {
				if ref, n, ok := constantOperand(e, i); ok {
					if note := l.note(ref, n); note != "" {
						notes[e.Offset] = append(notes[e.Offset], note)
					}
				}
			}
		}
	}
	return notes
}

// constantOperand returns what an operand refers to, if it is a constant that does. The 5 of NO1 < 5 is only a bound.
func constantOperand(e *bytecode.Expr, i int) (gac.Ref, int, bool) {
	n, constant := e.Args[i].Constant()
	ref := e.ArgRef(i)
	return ref, n, constant && ref >= gac.RefRoom && e.Op != gac.OpLess && e.Op != gac.OpGreater
}

func (l *lister) objects() {
	l.heading("Objects")
	for _, o := range l.DB.Objects {
		l.line(fmt.Sprintf("%3d: %s", o.Number, l.text(o.Text)), "")
		l.line(fmt.Sprintf("     Weight %d", o.Weight), "")
		l.line(fmt.Sprintf("     Starts in room %d", o.Room), l.note(gac.RefRoom, int(o.Room)))
	}
}

func (l *lister) rooms() {
	l.heading("Rooms")
	for _, r := range l.DB.Rooms {
		l.line(fmt.Sprintf("%4d: %s", r.Number, l.text(r.Text)), "")
		l.line(fmt.Sprintf("      Graphic %d", r.Picture), "")
		for _, exit := range r.Exits {
			note := ""
			if l.verbose {
				note = l.note(gac.RefVerb, int(exit.Verb)) + " -> " + l.note(gac.RefRoom, int(exit.Room))
			}
			l.line(fmt.Sprintf("      Verb %d to room %d", exit.Verb, exit.Room), note)
		}
	}
}

func (l *lister) messages() {
	l.heading("Messages")
	for _, m := range l.DB.Messages {
		l.line(fmt.Sprintf("%3d: %s", m.Number, l.text(m.Text)), "")
	}
}

func (l *lister) start() {
	l.heading("First room")
	l.line(fmt.Sprintf("Begin in room %d", l.DB.Start), l.note(gac.RefRoom, int(l.DB.Start)))
}

// font writes an X bitmap that is one character wide, so that each line is a character. Its leftmost pixel is bit 0.
func (l *lister) font() {
	if l.Font == nil {
		return
	}
	l.heading("User-defined font")
	fmt.Fprintf(&l.out, "#define font_width 8\n#define font_height %d\nstatic unsigned char font_bits[] = {", len(l.Font))
	for i, row := range l.Font {
		if i > 0 {
			l.out.WriteByte(',')
		}
		if i%8 == 0 {
			l.out.WriteString("\n  ")
		}
		fmt.Fprintf(&l.out, " 0x%02x", bits.Reverse8(row))
	}
	l.out.WriteString(" };\n")
}

func (l *lister) graphics() {
	l.heading("Location graphics")
	for i, p := range l.DB.Pictures {
		if i > 0 {
			l.line("", "")
		}
		l.line(fmt.Sprintf("Graphic %d:", p.Number), "")
		for _, command := range p.Commands {
			l.line("    "+command.String(), "")
		}
	}
}

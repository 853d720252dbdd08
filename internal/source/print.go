package source

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/bytecode"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// Options chooses how Print writes.
type Options struct {
	// Exact keeps the order of records, the dictionary and all leftovers, so that the same bytes are built.
	Exact bool
	// Names writes words and names in place of numbers, and makes up those that the game lacks.
	Names bool
}

// Print writes a game as source text.
func Print(g *game.Game, options Options) string {
	p := printer{Game: g, exact: options.Exact}
	if options.Names {
		p.Game = WithNames(g)
		p.original = g
	}
	p.all()
	return p.out.String()
}

// Locate returns where each part of a game stands in its source, or if it has none, in its plain dump.
func Locate(g *game.Game) *game.Places {
	if g.Places != nil {
		return g.Places
	}
	p := printer{Game: g, found: game.NewPlaces(g.Name, 0)}
	p.all()
	return p.found
}

type printer struct {
	*game.Game
	// original is the game without its made-up names, if it has any. Comments say what those stand for.
	original *game.Game
	exact    bool
	named    bool
	texts    *gac.TextEncoder // for exact: what the compiler would make of each text
	out      strings.Builder
	lines    int
	found    *game.Places // if wanted
	seen     map[game.Place]bool
}

// line writes a line with its comment, and returns where it stands.
func (p *printer) line(text, comment string) game.Pos {
	p.out.WriteString(text)
	if comment != "" {
		if strings.TrimSpace(text) != "" {
			p.out.WriteString("  ")
		}
		p.out.WriteString("# " + comment)
	}
	p.out.WriteByte('\n')
	p.lines++
	return game.Pos{File: p.Name, Line: p.lines}
}

func (p *printer) heading(title string, records int) {
	if records > 0 {
		p.line("", "")
		p.line("", title)
	}
}

func (p *printer) note(at game.Place, pos game.Pos) {
	if p.found != nil && p.found.Records[at].Line == 0 {
		p.found.Records[at] = pos
	}
}

// effective returns the game that the engine sees: each record once, in order of number.
func effective(db *gac.Database) *gac.Database {
	e := *db
	e.Objects = firstOfEach(db.Objects, objectNumber)
	e.Rooms = firstOfEach(db.Rooms, roomNumber)
	e.Messages = firstOfEach(db.Messages, messageNumber)
	e.Pictures = firstOfEach(db.Pictures, pictureNumber)
	e.Local = slices.DeleteFunc(firstOfEach(db.Local, localNumber), func(l gac.Local) bool { return len(l.Code) == 0 })
	// Every record of an object is placed in turn, so the last one's room counts.
	for _, o := range db.Objects {
		e.Object(int(o.Number)).Room = o.Room
	}
	return &e
}

func firstOfEach[T any](records []T, number func(T) int) []T {
	records = slices.Clone(records)
	slices.SortStableFunc(records, func(a, b T) int { return cmp.Compare(number(a), number(b)) })
	return slices.CompactFunc(records, func(a, b T) bool { return number(a) == number(b) })
}

func (p *printer) all() {
	db := p.DB
	p.named = !p.Names.Empty()
	p.seen = map[game.Place]bool{}
	if p.exact {
		p.texts = gac.NewTextEncoder(db.Dictionary)
	} else {
		db = effective(db)
	}
	for _, note := range p.Import.Lines() {
		p.line("", note)
	}
	p.preamble(db)
	for _, ref := range game.Vocabularies {
		p.vocabulary(ref)
	}
	p.heading("Messages", len(db.Messages))
	each(db.Messages, p.message)
	p.heading("Objects", len(db.Objects))
	each(db.Objects, p.object)
	p.heading("Rooms", len(db.Rooms))
	for i, room := range db.Rooms {
		if i > 0 {
			p.line("", "")
		}
		p.room(room)
		if !p.exact {
			p.conditions(tableID{gac.TableLocal, room.Number}, db.Code(gac.TableLocal, room.Number))
		}
	}
	for _, local := range db.Local {
		if p.exact || db.Room(int(local.Room)) == nil {
			heading := p.repeated(gac.RefNone, int(local.Room)) + "local " + p.reference(gac.RefRoom, int(local.Room))
			p.section(heading, tableID{gac.TableLocal, local.Room}, local.Code)
		}
	}
	p.section("high", tableID{table: gac.TableHigh}, db.High)
	p.section("low", tableID{table: gac.TableLow}, db.Low)
	for _, picture := range db.Pictures {
		p.line("", "")
		p.picture(picture)
	}
	p.glyphs(nil)
	p.screen()
	if p.exact {
		p.leftovers()
	}
}

func each[T any](records []T, write func(T)) {
	for _, record := range records {
		write(record)
	}
}

var labelEscapes = strings.NewReplacer(`"`, `\"`, `\`, `\\`)

func label(text string) string { return `"` + labelEscapes.Replace(text) + `"` }

func (p *printer) preamble(db *gac.Database) {
	p.metadata()
	p.start(db.Start)
	if hasMixedCase(db) {
		p.line("case keep", "")
	}
	for _, pair := range p.Charmap.Mappings() {
		p.mapping(pair)
	}
	for _, key := range game.StringKeys {
		p.engineString(key)
	}
	for _, name := range p.Names.All(gac.RefNumber) {
		n, _ := p.Names.Number(gac.RefNumber, name)
		p.line(fmt.Sprintf("const %s %d", name, n), "")
	}
	for _, ref := range game.NamedKinds {
		p.names(ref)
	}
	for _, region := range p.Regions {
		text := "region " + label(region.Name)
		for _, room := range region.Rooms {
			text += " " + p.reference(gac.RefRoom, int(room))
		}
		p.line(text, "")
	}
}

func (p *printer) mapping(pair game.Mapping) {
	text := fmt.Sprintf("char %s %d", label(string(pair.Char)), pair.Code)
	if pair.TextOnly {
		text += " text"
	}
	if pos := p.line(text, ""); p.found != nil {
		p.found.Chars[pair.Char] = pos
	}
}

func (p *printer) start(room uint16) {
	p.note(game.Place{}, p.line("start "+p.reference(gac.RefRoom, int(room)), p.about(gac.RefRoom, int(room))))
}

func (p *printer) engineString(key string) {
	if text, ok := p.Strings[key]; ok {
		p.line("string "+key+" "+p.Charmap.Quote(text), "")
	}
}

// names declares the names that no record declares: markers, counters, and the names of things that are not defined.
func (p *printer) names(ref gac.Ref) {
	defined := recordNumbers(p.DB, ref)
	prefix := ""
	if game.Kinds[ref].Lowest > 0 {
		prefix = "name "
	}
	for _, n := range slices.Sorted(p.Names.Numbers(ref)) {
		if name := p.Names.Name(ref, n); !slices.Contains(defined, n) || slices.Contains(attributes, strings.ToLower(name)) {
			p.note(game.RecordPlace(ref, n), p.line(fmt.Sprintf("%s%s %d %s", prefix, game.Kinds[ref].Noun, n, name), ""))
		}
	}
}

// reference writes a number, or its name.
func (p *printer) reference(ref gac.Ref, n int) string {
	if name := p.Spelling(ref, n); name != "" && p.named {
		return name
	}
	return strconv.Itoa(n)
}

// about returns a comment for a reference, unless its name makes one needless.
func (p *printer) about(ref gac.Ref, n int) string {
	if p.named && p.Spelling(ref, n) != "" {
		return ""
	}
	return p.Describe(ref, n)
}

// repeated returns the prefix that a record needs if one with its number has been written.
func (p *printer) repeated(ref gac.Ref, n int) string {
	at := game.RecordPlace(ref, n)
	if p.seen[at] {
		return "duplicate "
	}
	p.seen[at] = true
	return ""
}

// record writes the first line of a record.
func (p *printer) record(ref gac.Ref, n int, rest, comment string) {
	text := p.repeated(ref, n) + game.Kinds[ref].Noun + " " + strconv.Itoa(n)
	if name := p.Names.Name(ref, n); name != "" && p.named && !slices.Contains(attributes, strings.ToLower(name)) {
		text += " " + name
	}
	p.note(game.RecordPlace(ref, n), p.line(strings.TrimRight(text+" "+rest, " "), comment))
}

func (p *printer) message(m gac.Message) {
	p.record(gac.RefMessage, int(m.Number), p.Charmap.Quote(m.Text), "")
	p.stored(m.Text, m.Stored)
}

func (p *printer) object(o gac.Object) {
	rest := fmt.Sprintf("%s room %s weight %d", p.Charmap.Quote(o.Text), p.reference(gac.RefRoom, int(o.Room)), o.Weight)
	p.record(gac.RefObject, int(o.Number), rest, p.about(gac.RefRoom, int(o.Room)))
	p.stored(o.Text, o.Stored)
}

func (p *printer) room(r gac.Room) {
	rest := p.Charmap.Quote(r.Text)
	if r.Picture != 0 {
		rest += " picture " + p.reference(gac.RefPicture, int(r.Picture))
	}
	p.record(gac.RefRoom, int(r.Number), rest, "")
	p.stored(r.Text, r.Stored)
	for i, exit := range r.Exits {
		verb := cmp.Or(p.Word(gac.RefVerb, int(exit.Verb)), strconv.Itoa(int(exit.Verb)))
		pos := p.line("  exit "+verb+" "+p.reference(gac.RefRoom, int(exit.Room)), p.about(gac.RefRoom, int(exit.Room)))
		p.note(game.ExitPlace(int(r.Number), i), pos)
	}
}

func (p *printer) picture(picture gac.Picture) {
	p.record(gac.RefPicture, int(picture.Number), "", "")
	for _, command := range picture.Commands {
		text, comment := command.String(), ""
		switch command.Op {
		case gac.DrawCall:
			text = "CALL " + p.reference(gac.RefPicture, int(command.Target()))
		case gac.DrawBorder, gac.DrawInk, gac.DrawPaper:
			if int(command.Args[0]) < len(colours) {
				comment = colours[command.Args[0]]
			}
		}
		if pos := p.line("  "+text, comment); p.found != nil {
			p.found.Commands[int(picture.Number)] = append(p.found.Commands[int(picture.Number)], pos)
		}
	}
	if p.exact && len(picture.Slack) > 0 {
		p.bytes("  stored", picture.Slack)
	}
}

func (p *printer) section(head string, id tableID, code gac.Code) {
	if len(code) > 0 || id.table == gac.TableLocal {
		p.line("", "")
		p.line(head, "")
		p.conditions(id, code)
	}
}

func (p *printer) conditions(id tableID, code gac.Code) {
	for i, part := range code.Split() {
		statements := bytecode.Parse(part)
		text := p.DecompileParsed(part, statements, p.named)
		if first, _, _ := strings.Cut(text, " "); syntax.NeedsDo(first) && text != "EXIT END" {
			text = "do " + text
		}
		comment := id.condition(i + 1).String()
		if notes := cmp.Or(p.original, p.Game).ExplainParsed(statements, p.named); notes != "" {
			comment += ": " + notes
		}
		p.line("  ", comment)
		if pos := p.line("  "+text, ""); p.found != nil {
			p.found.Conditions[id.condition(i+1)] = pos
		}
	}
}

// vocabulary writes synonyms together if sorting gives the table back, and otherwise the table as it stands.
func (p *printer) vocabulary(ref gac.Ref) {
	table := *vocabulary(p.DB, ref)
	noun := game.Kinds[ref].Noun
	p.heading(strings.ToUpper(noun[:1])+noun[1:]+"s", len(table))
	if grouped := byNumber(table); sameWords(mergeWords(nil, grouped), table) {
		p.words(ref, grouped)
	} else {
		p.unsorted(ref)
	}
}

func (p *printer) unsorted(ref gac.Ref) {
	p.line("unsorted "+game.Kinds[ref].Noun+"s", "the parser takes the first word that starts with what was typed")
	p.words(ref, *vocabulary(p.DB, ref))
}

// words writes a line for each run of words with one number.
func (p *printer) words(ref gac.Ref, words []gac.Word) {
	var spellings []string
	for i, w := range words {
		text, plain := p.PlainWord(w.Text)
		if !plain || strings.EqualFold(text, "end") {
			text = p.Charmap.QuoteWord(w.Text)
		}
		spellings = append(spellings, text)
		next := game.Pos{File: p.Name, Line: p.lines + 1}
		p.note(game.RecordPlace(ref, int(w.Number)), next)
		if p.found != nil {
			p.found.Words[game.WordPlace{Ref: ref, Number: int(w.Number), Text: w.Text}] = next
		}
		odd := p.exact && w.Stored != nil && !bytes.Equal(p.texts.Word(w.Text), w.Stored)
		if odd || i+1 == len(words) || words[i+1].Number != w.Number {
			p.line(fmt.Sprintf("%s %d %s", game.Kinds[ref].Noun, w.Number, strings.Join(spellings, " ")), "")
			spellings = nil
		}
		if odd {
			p.bytes("  stored", w.Stored)
		}
	}
}

// glyphs writes those of the font that differ from another, which may be nil.
func (p *printer) glyphs(other []byte) {
	if len(p.Font) != game.FontSize {
		return
	}
	if other == nil {
		p.heading("Font", 1)
	}
	for at := 0; at < game.FontSize; at += 8 {
		if rows := p.Font[at : at+8]; other == nil || !bytes.Equal(rows, other[at:at+8]) {
			code := byte(' ' + at/8)
			p.line(fmt.Sprintf("glyph %d 0x%X", code, rows), p.Charmap.Quote(string([]byte{code})))
		}
	}
}

// screen writes the loading screen, leaving out stretches of zeros after the first.
func (p *printer) screen() {
	const stretch = 48
	p.heading("Loading screen", len(p.Screen))
	for at := 0; at < len(p.Screen); at += stretch {
		if data := p.Screen[at:min(at+stretch, len(p.Screen))]; at == 0 || slices.Max(data) > 0 {
			p.bytes("screen "+strconv.Itoa(at), data)
		}
	}
}

package listing

import (
	"bufio"
	"cmp"
	"context"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"image"
	"image/color"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/gamemap"
	"github.com/zxgac/zxgac/internal/analysis/lint"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/bytecode"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/game/picture/picturefile"
	"github.com/zxgac/zxgac/internal/source"
)

//go:embed page.html
var pageTemplate string

type page struct {
	Title                       string
	Start                       template.HTML
	Damage                      gac.Damage
	Import                      *game.Import
	MadeUp                      bool // some names are not the author's
	Summary                     string
	Findings                    []findingEntry
	Unused                      []entry
	Map                         template.HTML
	Rooms                       []roomEntry
	High, Low                   []conditionEntry
	Objects                     []objectEntry
	Messages, Markers, Counters []entry
	Verbs, Nouns, Adverbs       []entry
	Pictures                    []pictureEntry
	Font                        template.URL
	ConditionCount, RoomCount   int
}

// entry is what every numbered thing shows. Only the first with a number has the anchor.
type entry struct {
	Number     int
	Anchor     string
	Name, Text string
	Uses       template.HTML
	Findings   lint.Findings
	Unused     bool // it is a message that nothing prints
}

type roomEntry struct {
	entry
	Undefined  bool
	Picture    uint16 // 0 unless it is defined
	Exits      []template.HTML
	Objects    []template.HTML
	Conditions []conditionEntry
}

type objectEntry struct {
	entry
	Weight uint8
	Starts template.HTML
}

type conditionEntry struct {
	Index    int
	Anchor   string
	Source   template.HTML
	Notes    string
	Findings lint.Findings
}

type pictureEntry struct {
	entry
	Image    template.URL
	Fault    string
	Count    int
	Commands string
}

// HTML writes one page that needs no other file and runs no script: the findings, the map, every table, and links between them.
func HTML(ctx context.Context, w io.Writer, g *game.Game, damage gac.Damage) error {
	t, err := template.New("page").Funcs(template.FuncMap{"prose": prose}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	b := &pageBuilder{
		game:     g,
		named:    g,
		uses:     newCrossReferences(g.DB),
		anchors:  map[thing]bool{},
		listed:   map[gac.ConditionID]bool{},
		pictures: g.ExactPictures(),
	}
	if g.Places == nil || g.Names.Empty() {
		b.named = source.WithNames(g)
	}
	b.findings = newFindings(b.named, damage)
	p, err := b.build(ctx)
	if err != nil {
		return err
	}
	p.Damage = damage
	p.Import = g.Import
	p.MadeUp = b.named.Names.MadeUp
	buffered := bufio.NewWriter(w)
	if err := t.Execute(buffered, p); err != nil {
		return err
	}
	return buffered.Flush()
}

type pageBuilder struct {
	game *game.Game
	// named is the game with made-up names, unless it comes from a source that has its own.
	named    *game.Game
	findings findings
	listed   map[gac.ConditionID]bool
	uses     crossReferences
	anchors  map[thing]bool
	pictures *picture.Set
	encoder  picturefile.Encoder
}

// build makes all the entries first, so that it then knows which numbers can be links.
func (b *pageBuilder) build(ctx context.Context) (*page, error) {
	db := b.game.DB
	p := &page{
		Title: cmp.Or(b.game.Title, filepath.Base(cmp.Or(b.game.Name, "Adventure"))),
		Map:   template.HTML(gamemap.New(b.game).Layout().SVG(true)),
		Rooms: convert(db.Rooms, func(r gac.Room) roomEntry { return roomEntry{entry: b.entry(gac.RefRoom, int(r.Number), r.Text)} }),
		Objects: convert(db.Objects, func(o gac.Object) objectEntry {
			return objectEntry{entry: b.entry(gac.RefObject, int(o.Number), o.Text), Weight: o.Weight}
		}),
		Messages: convert(db.Messages, func(m gac.Message) entry { return b.entry(gac.RefMessage, int(m.Number), m.Text) }),
		Markers:  b.variables(gac.RefMarker), Counters: b.variables(gac.RefCounter),
		Verbs: b.words(gac.RefVerb), Nouns: b.words(gac.RefNoun), Adverbs: b.words(gac.RefAdverb),
		ConditionCount: len(db.AllConditions()), RoomCount: len(db.Rooms),
	}
	if err := b.addImages(ctx, p); err != nil {
		return nil, err
	}
	for _, local := range db.Local {
		if !b.anchors[thing{gac.RefRoom, int(local.Room)}] {
			p.Rooms = append(p.Rooms, roomEntry{entry: b.entry(gac.RefRoom, int(local.Room), ""), Undefined: true})
		}
	}
	p.Start = b.mention(gac.RefRoom, int(db.Start))
	p.High = b.conditions(gac.TableHigh, 0)
	p.Low = b.conditions(gac.TableLow, 0)
	for i, o := range db.Objects {
		p.Objects[i].Starts = b.mention(gac.RefRoom, int(o.Room))
	}
	for i := range p.Rooms {
		if r := &p.Rooms[i]; r.Anchor != "" {
			r.Conditions = b.conditions(gac.TableLocal, uint16(r.Number))
		}
		if i < len(db.Rooms) {
			b.furnish(&p.Rooms[i], db.Rooms[i])
		}
	}
	slices.SortStableFunc(p.Rooms, func(a, b roomEntry) int { return a.Number - b.Number })
	slices.SortStableFunc(p.Objects, func(a, b objectEntry) int { return a.Number - b.Number })
	slices.SortStableFunc(p.Messages, func(a, b entry) int { return a.Number - b.Number })
	b.addFindings(p)
	return p, nil
}

func (b *pageBuilder) entry(ref gac.Ref, number int, text string) entry {
	t := thing{ref, number}
	e := entry{Number: number, Name: b.named.Names.Name(ref, number), Text: b.game.Charmap.Decode(text)}
	if b.anchors[t] {
		return e
	}
	b.anchors[t] = true
	e.Anchor = t.anchor()
	e.Findings = b.findings.byThing[t]
	e.Unused = ref == gac.RefMessage && b.findings.unused[number]
	for _, r := range b.uses[t] {
		links := convert(r.Links, func(l link) string { return string(l.html()) })
		e.Uses += template.HTML("<div>" + r.Name + " " + strings.Join(links, ", ") + "</div>")
	}
	return e
}

func (l link) html() template.HTML {
	text := template.HTMLEscapeString(l.Text)
	if l.Anchor == "" {
		return template.HTML(text)
	}
	return template.HTML(`<a href="#` + l.Anchor + `">` + text + "</a>")
}

// linkTo makes a text a link, if the page has the thing that it names.
func (b *pageBuilder) linkTo(t thing, text string) template.HTML {
	if !b.anchors[t] {
		return link{Text: text}.html()
	}
	return link{text, t.anchor()}.html()
}

// mention gives a number and a few words about it.
func (b *pageBuilder) mention(ref gac.Ref, number int) template.HTML {
	text := cmp.Or(b.game.Describe(ref, number), "(not defined)")
	switch {
	case ref == gac.RefVerb && b.anchors[thing{ref, number}]:
	case ref == gac.RefRoom && (number == gac.Nowhere || number == gac.Carried):
	default:
		text = fmt.Sprint(number, " ", text)
	}
	return b.linkTo(thing{ref, number}, text)
}

// variables lists the markers or counters that the conditions use.
func (b *pageBuilder) variables(ref gac.Ref) (entries []entry) {
	for t := range b.uses {
		if t.ref == ref {
			e := b.entry(ref, t.number, "")
			e.Name = b.named.Describe(ref, t.number)
			entries = append(entries, e)
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return a.Number - b.Number })
	return entries
}

func (b *pageBuilder) words(ref gac.Ref) (entries []entry) {
	for number := range 256 {
		if spellings := b.game.DB.Synonyms(wordTables[ref], number); spellings != nil {
			entries = append(entries, b.entry(ref, number, strings.Join(spellings, ", ")))
		}
	}
	return entries
}

func (b *pageBuilder) furnish(e *roomEntry, room gac.Room) {
	if b.pictures.Has(room.Picture) {
		e.Picture = room.Picture
	}
	for _, exit := range room.Exits {
		e.Exits = append(e.Exits, b.mention(gac.RefVerb, int(exit.Verb))+" → "+b.mention(gac.RefRoom, int(exit.Room)))
	}
	for _, o := range b.game.DB.Objects {
		if o.Room == room.Number && e.Anchor != "" {
			e.Objects = append(e.Objects, b.mention(gac.RefObject, int(o.Number)))
		}
	}
}

func (b *pageBuilder) conditions(table gac.Table, room uint16) []conditionEntry {
	return convert(b.game.DB.Conditions(table, room), func(c gac.Condition) conditionEntry {
		b.listed[c.ID] = true
		return conditionEntry{c.ID.Index, conditionAnchor(c.ID), b.linked(c), b.game.Explain(c.Code), b.findings.byCondition[c.ID]}
	})
}

// linked quotes a condition, with a link for each constant that stands for something.
func (b *pageBuilder) linked(c gac.Condition) template.HTML {
	stands := map[int]thing{} // by offset
	for _, statement := range bytecode.Parse(c.Code) {
		for e := range statement.Walk() {
			for i, arg := range e.Args {
				if ref, n, ok := constantOperand(e, i); ok {
					stands[arg.Offset] = thing{ref, n}
				}
			}
		}
	}
	quoted := b.named.Quote(c)
	var out strings.Builder
	written := 0
	for _, span := range quoted.Spans {
		if t, ok := stands[span.Offset]; ok {
			out.WriteString(template.HTMLEscapeString(quoted.Text[written:span.From]))
			out.WriteString(string(b.linkTo(t, quoted.Text[span.From:span.To])))
			written = span.To
		}
	}
	return template.HTML(out.String() + template.HTMLEscapeString(quoted.Text[written:]))
}

func (b *pageBuilder) addImages(ctx context.Context, p *page) (err error) {
	for _, number := range slices.Sorted(slices.Values(b.pictures.Numbers())) {
		if err := ctx.Err(); err != nil {
			return err
		}
		commands := b.pictures.Listing(number)
		e := pictureEntry{entry: b.entry(gac.RefPicture, int(number), ""), Count: len(commands), Commands: strings.Join(commands, "\n")}
		if fault := b.pictures.Fault(number); fault != nil {
			e.Fault = fault.Error()
		}
		if slow := b.pictures.CheckTotal(); slow != nil {
			e.Fault = "Not drawn: " + slow.Error()
		} else {
			e.Image, err = b.dataURL(b.pictures.Image(number))
			if err != nil {
				return err
			}
		}
		p.Pictures = append(p.Pictures, e)
	}
	if b.game.Font != nil {
		p.Font, err = b.dataURL(fontImage(b.game.Font))
	}
	return err
}

func (b *pageBuilder) dataURL(img image.Image) (template.URL, error) {
	data, err := b.encoder.PNG(img)
	return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(data)), err
}

// fontImage shows a font in rows of 32 characters.
func fontImage(font []byte) image.Image {
	const across = 32
	img := image.NewPaletted(image.Rect(0, 0, across*8, game.FontSize/across), color.Palette{color.White, color.Black})
	for i, row := range font {
		glyph := i / 8
		for bit := range 8 {
			img.SetColorIndex(glyph%across*8+bit, glyph/across*8+i%8, row>>(7-bit)&1)
		}
	}
	return img
}

package translation

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/bytecode"
	"github.com/zxgac/zxgac/internal/source/po"
)

// header has every field that msgfmt --check asks for. A translator's editor fills them in.
const header = `Project-Id-Version: %s
PO-Revision-Date: YEAR-MO-DA HO:MI+ZONE
Last-Translator: FULL NAME <EMAIL@ADDRESS>
Language-Team: LANGUAGE <LL@li.org>
Language: 
MIME-Version: 1.0
Content-Type: text/plain; charset=UTF-8
Content-Transfer-Encoding: 8bit
`

// Template returns a PO file in which nothing is translated yet. It has the engine strings that the engine takes.
func Template(g *game.Game, takesString func(key string) bool) string {
	name := plaintext.Printable(cmp.Or(g.Title, filepath.Base(g.Name)))
	entries := []po.Entry{{Translation: fmt.Sprintf(header, name)}}
	uses := usesOf(g)
	for _, u := range unitsOf(g) {
		if u.kind == kindString && !takesString(u.key) {
			continue
		}
		entries = append(entries, po.Entry{
			Notes:      slices.Concat(purpose(g, u), owner(g, u, uses[u.Place]), uses[u.Place], cautions(u)),
			References: references(g, u),
			Context:    u.context(),
			ID:         u.text,
		})
	}
	return po.Format(entries)
}

// references names the line of source, from the folder of the main file.
func references(g *game.Game, u unit) []string {
	if g.Places == nil || u.Ref == gac.RefNone {
		return nil
	}
	at := g.Places.Where(u.Ref, u.Number)
	path, err := filepath.Rel(filepath.Dir(g.Name), at.File)
	if err != nil || at.Line == 0 {
		return nil
	}
	return []string{game.Pos{File: filepath.ToSlash(path), Line: at.Line}.String()}
}

// systemMessages says when the engine prints each message by itself.
var systemMessages = map[int]string{
	gac.MessagePrompt:      "The prompt for a command.",
	gac.MessageCannot:      "Said when the words are known, but nothing happens.",
	gac.MessagePardon:      "Said when none of the words is known.",
	gac.MessagePressAKey:   "Asks for a key, to start another game.",
	gac.MessageAreYouSure:  "Asked by QUIT. The key that answers no is the entry \"string no\".",
	gac.MessageAlreadyHave: "Said by GET of what is carried already.",
	gac.MessageNotCarried:  "Said by DROP of what is not carried.",
	gac.MessageNotHere:     "Said by GET of what is not here.",
	gac.MessageTooHeavy:    "Said by GET of what would be too heavy.",
	gac.MessageScore:       "At the end, comes before the score.",
	gac.MessageTook:        "At the end, comes between the score and the number of turns.",
	gac.MessageDark:        "Said in place of a room's description, in the dark.",
	gac.MessageCannotFind:  "Said when an object cannot be found anywhere.",
	gac.MessageAlsoSee:     "Comes between a room's description and the list of its objects.",
	gac.MessageOkay:        "Said by OKAY, when a command has worked.",
	gac.MessageTurns:       "At the end, comes after the number of turns.",
}

func purpose(g *game.Game, u unit) (notes []string) {
	if u.kind == kindString {
		s := game.EngineStrings[u.key]
		if s.Typed {
			return []string{s.About, "One word, of at most " + plaintext.Count(s.Longest, "letter") + "."}
		}
		return []string{s.About, "At most " + plaintext.Count(s.Longest, "character") + "."}
	}
	if name := g.Names.Name(u.Ref, u.Number); name != "" {
		notes = append(notes, "Named "+name+" in the source.")
	}
	switch {
	case u.Ref == gac.RefRoom:
		notes = append(notes, "The description of a room.")
	case u.Ref == gac.RefObject:
		notes = append(notes, "The name of an object, as it stands in a list.")
	case u.Ref == gac.RefMessage && systemMessages[u.Number] != "":
		notes = append(notes, systemMessages[u.Number])
	case u.Ref == gac.RefNoun && u.Number == gac.NounIt:
		notes = append(notes, "Pronouns, which stand for the last noun.")
	}
	if game.IsVocabulary(u.Ref) {
		notes = append(notes, "Words that the player may type, all with one meaning. Give as many as you like, with spaces between.")
	}
	return notes
}

// owner names the object that has a noun's number, or that of a message which no condition names.
func owner(g *game.Game, u unit, uses []string) []string {
	if (u.Ref == gac.RefNoun || u.Ref == gac.RefMessage && uses == nil) && g.DB.Object(u.Number) != nil {
		return []string{"May belong to the object with the same number: " + g.Describe(gac.RefObject, u.Number)}
	}
	return nil
}

func cautions(u unit) (notes []string) {
	if strings.TrimSpace(u.text) != u.text {
		notes = append(notes, "Keep the space or line break at either end: it divides this text from its neighbour.")
	}
	if strings.Contains(u.text, `\x`) {
		notes = append(notes, `\x and two digits stand for a code that has no letter, such as a change of colour.`)
	}
	return notes
}

// usesOf quotes the first few conditions that print each message or test each word, and the first exit that a verb takes.
// A condition that the compiler wrote is quoted only if there is no other.
func usesOf(g *game.Game) map[game.Place][]string {
	const mostUses, longestQuote = 3, 200
	uses := map[game.Place][]string{}
	for _, room := range g.DB.Rooms {
		for _, exit := range room.Exits {
			if at := game.RecordPlace(gac.RefVerb, int(exit.Verb)); uses[at] == nil {
				uses[at] = []string{fmt.Sprintf("A direction: it leads from room %d to room %d.", room.Number, exit.Room)}
			}
		}
	}
	refs := map[gac.Op]gac.Ref{gac.OpMess: gac.RefMessage, gac.OpVerb: gac.RefVerb, gac.OpNoun: gac.RefNoun, gac.OpAdve: gac.RefAdverb}
	add := func(c gac.Condition, quote string, most int) {
		note := fmt.Sprintf("Used in %v: %.*s", c.ID, longestQuote, quote)
		for _, statement := range bytecode.Parse(c.Code) {
			for e := range statement.Walk() {
				ref, named := refs[e.Op]
				if !named || len(e.Args) != 1 || e.Args[0].Op != gac.OpPush {
					continue
				}
				if at := game.RecordPlace(ref, int(e.Args[0].Value)); len(uses[at]) < most && !slices.Contains(uses[at], note) {
					uses[at] = append(uses[at], note)
				}
			}
		}
	}
	var generated []gac.Condition
	for _, c := range g.DB.AllConditions() {
		if g.Places != nil && g.Places.Generated[c.ID] {
			generated = append(generated, c)
		} else {
			add(c, g.Quote(c).Text, mostUses)
		}
	}
	for _, c := range generated {
		add(c, g.DecompileParsed(c.Code, bytecode.Parse(c.Code), true), 1)
	}
	return uses
}

package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/bytecode"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// maxNameWord is the length of the longest word in a made-up name, in bytes. Four of them and a number fit in a name.
const maxNameWord = 13

var engineNames = map[gac.Ref]map[int]string{
	gac.RefMessage: {
		gac.MessagePrompt: "prompt", gac.MessageCannot: "cannot", gac.MessagePardon: "pardon",
		gac.MessagePressAKey: "press_a_key", gac.MessageAreYouSure: "are_you_sure", gac.MessageAlreadyHave: "already_have",
		gac.MessageNotCarried: "not_carried", gac.MessageNotHere: "not_here", gac.MessageTooHeavy: "too_heavy",
		gac.MessageScore: "before_score", gac.MessageTook: "before_turns", gac.MessageDark: "too_dark",
		gac.MessageCannotFind: "cannot_find", gac.MessageAlsoSee: "also_see", gac.MessageOkay: "done",
		gac.MessageTurns: "after_turns",
	},
	gac.RefMarker: {
		gac.MarkerDescribed: "described", gac.MarkerLitPlace: "lit_place", gac.MarkerHasLight: "has_light",
		gac.MarkerNoFinalScore: "no_final_score",
	},
	gac.RefCounter: {gac.CounterScore: "score", gac.CounterTurnsLow: "turns_low", gac.CounterTurnsHigh: "turns_high"},
}

// fillers are the English and Spanish words that tell no text from another.
var fillers = strings.Fields(`an the some you your youre youve im my we it its this that there here is are am was be
	has have of in on at to by into with for from and as now very stand standing find yourself myself
	el la los las un una unos unas de del al en que es esta estas estás está estoy hay te se tu`)

// WithNames returns a game in which each record, and each marker and counter in use, has a name. Any that has none
// is given one, which is made from its text or from the command that changes it. The tables are shared with g.
func WithNames(g *game.Game) *game.Game {
	named := *g
	named.Names = g.Names.Clone()
	named.Names.MadeUp = true
	named.Wordings = nil
	n := namer{&named}
	for ref, names := range engineNames {
		for number, name := range names {
			if ref != gac.RefMessage || g.DB.Message(number) != nil {
				n.give(ref, number, name)
			}
		}
	}
	db := effective(g.DB)
	for _, o := range db.Objects {
		n.give(gac.RefObject, int(o.Number), n.fromText(o.Text, 1, 3)...)
	}
	for _, r := range db.Rooms {
		n.give(gac.RefRoom, int(r.Number), n.fromText(r.Text, 1, 3)...)
	}
	for _, m := range db.Messages {
		n.give(gac.RefMessage, int(m.Number), n.fromText(m.Text, 2, 4)...)
	}
	for _, o := range db.Objects {
		n.give(gac.RefRoom, int(o.Room), "store") // if it is not defined
	}
	n.pictures(db)
	n.variables(db)
	return &named
}

type namer struct{ *game.Game }

// give names a thing that has no name, with the first choice that is free. Failing that, the first gains the number.
func (n namer) give(ref gac.Ref, number int, choices ...string) {
	if n.Names.Name(ref, number) != "" || ref == gac.RefRoom && (number == gac.Nowhere || number >= gac.Carried) {
		return
	}
	name := fmt.Sprint(cmp.Or(choices[0], game.Kinds[ref].Noun), "_", number)
	if i := slices.IndexFunc(choices, func(choice string) bool { return choice != "" && n.isFree(ref, choice) }); i >= 0 {
		name = choices[i]
	}
	for !n.isFree(ref, name) {
		name += "_"
	}
	if len(name) <= game.MaxName {
		n.Names.Add(ref, name, number)
	}
}

func (n namer) isFree(ref gac.Ref, name string) bool {
	_, taken := n.Lookup(ref, name)
	_, constant := n.Lookup(gac.RefNumber, name)
	_, opcode := findOp(name)
	ofLanguage := opcode && isLongForm(name) || IsReserved(name) || syntax.IsKeyword(name) || slices.Contains(attributes, name)
	return !taken && !constant && !ofLanguage
}

// fromText makes two names of the first telling words of a text. The short one stops at the end of a phrase
// once it has the least number. The long one is for a text that starts like another.
func (n namer) fromText(codes string, least, most int) []string {
	const longest = 4
	printed := strings.Map(func(r rune) rune { return max(r, ' ') }, codes)
	text := strings.ReplaceAll(strings.ToLower(n.Charmap.Decode(printed)), "'", "")
	var words []string
	short := 0
	for phrase := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(".,;:!?", r) }) {
		for word := range strings.FieldsFuncSeq(phrase, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
			// A digit cannot start a name, and one letter says nothing.
			usable := len(word) > 1
			if game.IsDigit(word[0]) {
				usable = words != nil
			}
			if len(words) < longest && len(word) <= maxNameWord && usable && !slices.Contains(fillers, word) {
				words = append(words, word)
			}
		}
		if short < least {
			short = min(len(words), most)
		}
	}
	return []string{strings.Join(words[:short], "_"), strings.Join(words, "_")}
}

// pictures names each after the first room that shows it.
func (n namer) pictures(db *gac.Database) {
	shownIn := map[uint16]string{}
	for _, r := range slices.Backward(db.Rooms) {
		shownIn[r.Picture] = n.Names.Name(gac.RefRoom, int(r.Number))
	}
	for _, p := range db.Pictures {
		n.give(gac.RefPicture, int(p.Number), shownIn[p.Number])
	}
}

// variables names each marker and counter after the first command that sets or changes it.
func (n namer) variables(db *gac.Database) {
	var all []bytecode.Mention
	prefixes := map[gac.Op]string{gac.OpSet: "did_", gac.OpIncr: "count_", gac.OpDecr: "count_", gac.OpCset: "since_"}
	for _, c := range db.AllConditions() {
		mentions := bytecode.Mentions(c.Code)
		for i, m := range mentions {
			if m.Ref != gac.RefMarker && m.Ref != gac.RefCounter || m.Number > game.Kinds[m.Ref].Highest {
				continue
			}
			all = append(all, m)
			if prefix, changes := prefixes[m.Op]; changes && n.Names.Name(m.Ref, m.Number) == "" {
				if command := n.command(mentions[:i]); command != "" {
					n.give(m.Ref, m.Number, prefix+command)
				}
			}
		}
	}
	for _, m := range all {
		n.give(m.Ref, m.Number, "")
	}
}

// command joins the first verb and the first noun among some mentions. It returns "" if there is no verb.
func (n namer) command(mentions []bytecode.Mention) string {
	first := func(ref gac.Ref) string {
		i := slices.IndexFunc(mentions, func(m bytecode.Mention) bool { return m.Ref == ref })
		if i < 0 {
			return ""
		}
		if word := strings.ToLower(n.Word(ref, mentions[i].Number)); len(word) <= 2*maxNameWord {
			return word
		}
		return ""
	}
	verb := first(gac.RefVerb)
	if noun := first(gac.RefNoun); verb != "" && noun != "" {
		return verb + "_" + noun
	}
	return verb
}

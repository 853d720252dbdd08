package listing

import (
	"encoding/hex"
	"encoding/json"
	"io"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// SchemaVersion changes only when a field of the JSON is removed or changes its meaning.
const SchemaVersion = 1

// document is the JSON, which docs/listings.md describes. No list is ever null.
type document struct {
	Schema     int               `json:"schema"`
	Title      string            `json:"title,omitempty"`
	Start      uint16            `json:"start"`
	Verbs      []word            `json:"verbs"`
	Nouns      []word            `json:"nouns"`
	Adverbs    []word            `json:"adverbs"`
	Objects    []object          `json:"objects"`
	Rooms      []room            `json:"rooms"`
	Messages   []message         `json:"messages"`
	Conditions []condition       `json:"conditions"`
	Pictures   []drawing         `json:"pictures"`
	Regions    []region          `json:"regions"`
	Font       string            `json:"font,omitempty"`
	Strings    map[string]string `json:"strings,omitempty"`
	Damage     []fault           `json:"damage"`
	Import     *game.Import      `json:"import,omitempty"`
}

type word struct {
	Number uint8  `json:"number"`
	Text   string `json:"text"`
}

type object struct {
	Number uint8  `json:"number"`
	Name   string `json:"name,omitempty"`
	Text   string `json:"text"`
	Room   uint16 `json:"room"`
	Weight uint8  `json:"weight"`
}

type room struct {
	Number  uint16 `json:"number"`
	Name    string `json:"name,omitempty"`
	Text    string `json:"text"`
	Picture uint16 `json:"picture"`
	Exits   []exit `json:"exits"`
}

type exit struct {
	Verb uint8  `json:"verb"`
	Room uint16 `json:"room"`
}

type message struct {
	Number uint8  `json:"number"`
	Name   string `json:"name,omitempty"`
	Text   string `json:"text"`
}

type condition struct {
	Table      string      `json:"table"`
	Room       uint16      `json:"room,omitempty"`
	Index      int         `json:"index"`
	Source     string      `json:"source"`
	Bytes      string      `json:"bytes"`
	References []reference `json:"references"`
}

type reference struct {
	Op     string `json:"op"`
	Kind   string `json:"kind"`
	Number int    `json:"number"`
}

type drawing struct {
	Number   uint16    `json:"number"`
	Name     string    `json:"name,omitempty"`
	Commands []command `json:"commands"`
}

type command struct {
	Op   string `json:"op"`
	Args []int  `json:"args"`
}

type region struct {
	Name  string   `json:"name"`
	Rooms []uint16 `json:"rooms"`
}

type fault struct {
	Table   string `json:"table"`
	Number  int    `json:"number"`
	Address uint16 `json:"address"`
	Reason  string `json:"reason"`
}

// convert maps a list, and gives an empty list for nil.
func convert[From, To any](list []From, each func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = each(item)
	}
	return converted
}

// JSON writes a game's tables in stored order. Damage is what the decoder found, if anything.
func JSON(w io.Writer, g *game.Game, damage gac.Damage) error {
	db := g.DB
	text := g.Charmap.Decode
	name := g.Names.Name
	newWord := func(w gac.Word) word { return word{w.Number, text(w.Text)} }
	doc := document{
		Schema: SchemaVersion, Title: g.Title, Start: db.Start, Import: g.Import,
		Verbs: convert(db.Verbs, newWord), Nouns: convert(db.Nouns, newWord), Adverbs: convert(db.Adverbs, newWord),
		Objects: convert(db.Objects, func(o gac.Object) object {
			return object{o.Number, name(gac.RefObject, int(o.Number)), text(o.Text), o.Room, o.Weight}
		}),
		Rooms: convert(db.Rooms, func(r gac.Room) room {
			exits := convert(r.Exits, func(e gac.Exit) exit { return exit(e) })
			return room{r.Number, name(gac.RefRoom, int(r.Number)), text(r.Text), r.Picture, exits}
		}),
		Messages: convert(db.Messages, func(m gac.Message) message {
			return message{m.Number, name(gac.RefMessage, int(m.Number)), text(m.Text)}
		}),
		Conditions: convert(db.AllConditions(), func(c gac.Condition) condition { return newCondition(g, c) }),
		Pictures: convert(db.Pictures, func(p gac.Picture) drawing {
			return drawing{p.Number, name(gac.RefPicture, int(p.Number)), convert(p.Commands, newCommand)}
		}),
		Regions: convert(g.Regions, func(r game.Region) region { return region{r.Name, append([]uint16{}, r.Rooms...)} }),
		Font:    hex.EncodeToString(g.Font),
		Strings: map[string]string{},
		Damage:  convert(damage, func(f gac.Fault) fault { return fault{f.Table.String(), f.Number, f.Address, f.Reason} }),
	}
	for key, codes := range g.Strings {
		doc.Strings[key] = text(codes)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(doc)
}

func newCondition(g *game.Game, c gac.Condition) condition {
	references := []reference{}
	for _, m := range bytecode.Mentions(c.Code) {
		if m.Ref >= gac.RefRoom {
			references = append(references, reference{m.Op.String(), m.Ref.String(), m.Number})
		}
	}
	return condition{c.ID.Table.String(), c.ID.Room, c.ID.Index, g.Decompile(c.Code), hex.EncodeToString(c.Code), references}
}

func newCommand(c gac.Command) command {
	switch {
	case c.Op == gac.DrawCall:
		return command{c.Op.String(), []int{int(c.Target())}}
	case c.Op.Size() == 0:
		return command{c.Op.String(), []int{int(c.Op)}}
	}
	return command{c.Op.String(), convert(c.Args[:c.Op.Size()], func(b uint8) int { return int(b) })}
}

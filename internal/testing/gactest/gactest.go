// Package gactest generates databases for property tests: whatever can be stored, sensible or not.
package gactest

import (
	"pgregory.net/rapid"

	"github.com/zxgac/zxgac/gac"
)

// Text generates texts, from plain words to any codes at all.
func Text() *rapid.Generator[string] {
	return rapid.OneOf(
		rapid.StringMatching(`([A-Za-z]{1,6}[ .,!?:-]{1,2}){0,5}`),
		rapid.StringMatching(`[\x01-\x7F]{0,20}`),
		rapid.StringMatching(`[aB"\\#@ \r\n.]{0,12}`),
	)
}

// Code generates bytecode in any order, balanced or not.
func Code() *rapid.Generator[gac.Code] {
	instruction := rapid.Custom(func(t *rapid.T) gac.Code {
		switch kind := rapid.IntRange(0, 30).Draw(t, "kind"); {
		case kind < 9:
			return gac.Code{}.Push(rapid.Uint16Range(0, 6).Draw(t, "small"))
		case kind < 13:
			return gac.Code{}.Op(gac.OpEnd)
		case kind < 28:
			return gac.Code{}.Op(gac.Op(rapid.IntRange(0, gac.OpCount-1).Draw(t, "op")))
		case kind == 28:
			return gac.Code{rapid.ByteRange(0x40, 0x7F).Draw(t, "alias")}
		}
		return gac.Code{}.Push(rapid.Uint16().Draw(t, "large"))
	})
	return rapid.Map(rapid.SliceOfN(instruction, 0, 30), func(parts []gac.Code) (code gac.Code) {
		for _, part := range parts {
			code = append(code, part...)
		}
		return code
	})
}

func list[T any](t *rapid.T, name string, one func(*rapid.T) T) []T {
	if records := rapid.SliceOfN(rapid.Custom(one), 0, 5).Draw(t, name); len(records) > 0 {
		return records
	}
	return nil
}

// Database generates small databases in which numbers often repeat and words are often opcodes.
func Database() *rapid.Generator[*gac.Database] {
	number := func(t *rapid.T) uint8 {
		return rapid.OneOf(rapid.Uint8Range(1, 6), rapid.Uint8Min(1)).Draw(t, "number")
	}
	room := func(t *rapid.T) uint16 {
		return rapid.OneOf(rapid.Uint16Range(1, 6), rapid.Uint16Min(1)).Draw(t, "room")
	}
	spelling := rapid.OneOf(
		rapid.SampledFrom([]string{"END", "IF", "IN", "TURN", "EXIT", "NO1", "GET", "G", "ROOM", "STACK", "7", "DO"}),
		rapid.StringMatching(`[AB]{1,3}`), rapid.StringMatching(`[\x00-\x7F]{1,5}`),
	)
	word := func(t *rapid.T) gac.Word { return gac.Word{Number: number(t), Text: spelling.Draw(t, "word")} }
	command := func(t *rapid.T) gac.Command {
		c := gac.Command{Op: gac.DrawOp(rapid.IntRange(0, int(gac.DrawBright)).Draw(t, "op"))}
		copy(c.Args[:], rapid.SliceOfN(rapid.Byte(), c.Op.Size(), c.Op.Size()).Draw(t, "args"))
		return c
	}
	return rapid.Custom(func(t *rapid.T) *gac.Database {
		return &gac.Database{
			Start: room(t) - 1,
			Verbs: list(t, "verbs", word), Nouns: list(t, "nouns", word), Adverbs: list(t, "adverbs", word),
			Objects: list(t, "objects", func(t *rapid.T) gac.Object {
				return gac.Object{Number: number(t), Weight: number(t), Room: room(t) - 1, Text: Text().Draw(t, "text")}
			}),
			Rooms: list(t, "rooms", func(t *rapid.T) gac.Room {
				exits := list(t, "exits", func(t *rapid.T) gac.Exit { return gac.Exit{Verb: number(t), Room: room(t) - 1} })
				return gac.Room{Number: room(t), Picture: room(t) - 1, Exits: exits, Text: Text().Draw(t, "text")}
			}),
			High: Code().Draw(t, "high"), Low: Code().Draw(t, "low"),
			Local: list(t, "local", func(t *rapid.T) gac.Local { return gac.Local{Room: room(t), Code: Code().Draw(t, "code")} }),
			Messages: list(t, "messages", func(t *rapid.T) gac.Message {
				return gac.Message{Number: number(t), Text: Text().Draw(t, "text")}
			}),
			Pictures: list(t, "pictures", func(t *rapid.T) gac.Picture {
				return gac.Picture{Number: room(t), Commands: list(t, "commands", command)}
			}),
		}
	})
}

// Bytes generates encoded databases with a few bytes changed, so that some hold leftovers and some are damaged.
func Bytes() *rapid.Generator[[]byte] {
	return rapid.Custom(func(t *rapid.T) []byte {
		data, err := Database().Draw(t, "database").Encode()
		if err != nil {
			t.Fatal(err)
		}
		for range rapid.IntRange(0, 3).Draw(t, "changes") {
			data[rapid.IntRange(gac.RestartAddress-gac.HeaderAddress, len(data)-1).Draw(t, "at")] = rapid.Byte().Draw(t, "byte")
		}
		return data
	})
}

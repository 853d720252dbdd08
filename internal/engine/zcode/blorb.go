package zcode

import (
	"cmp"
	"encoding/binary"
	"encoding/xml"
	"image"

	"golang.org/x/image/draw"

	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/game/picture/picturefile"
	"github.com/zxgac/zxgac/ula"
)

// Sizes in a Blorb, which is an IFF file.
const (
	chunkHeaderSize = 8
	formHeaderSize  = chunkHeaderSize + 4
	indexEntrySize  = 12
)

const (
	coverNumber = 1
	coverScale  = 3
)

// resource is a chunk that the Blorb's index lists.
type resource struct {
	usage  string
	number uint32
	chunk  []byte
}

// Blorb packs a game's story with its iFiction record and, if the game has any picture, a cover.
func Blorb(story Story, g *game.Game, title string) ([]byte, error) {
	resources := []resource{{"Exec", 0, chunk("ZCOD", story)}}
	var others []byte
	cover := coverOf(g)
	if cover != nil {
		encoded, err := new(picturefile.Encoder).PNG(cover)
		if err != nil {
			return nil, err
		}
		resources = append(resources, resource{"Pict", coverNumber, chunk("PNG ", encoded)})
		others = chunk("Fspc", binary.BigEndian.AppendUint32(nil, coverNumber))
	}
	record, err := iFiction(story, g, title, cover)
	if err != nil {
		return nil, err
	}
	others = append(others, chunk("IFmd", record)...)

	index := binary.BigEndian.AppendUint32(nil, uint32(len(resources)))
	start := formHeaderSize + chunkHeaderSize + len(index) + len(resources)*indexEntrySize
	var listed []byte
	for _, r := range resources {
		index = append(index, r.usage...)
		index = binary.BigEndian.AppendUint32(index, r.number)
		index = binary.BigEndian.AppendUint32(index, uint32(start+len(listed)))
		listed = append(listed, r.chunk...)
	}
	return chunk("FORM", []byte("IFRS"), chunk("RIdx", index), listed, others), nil
}

// chunk joins some parts under a type and their length, and pads them to an even one.
func chunk(kind string, parts ...[]byte) []byte {
	out := append([]byte(kind), 0, 0, 0, 0)
	for _, part := range parts {
		out = append(out, part...)
	}
	binary.BigEndian.PutUint32(out[len(kind):], uint32(len(out)-chunkHeaderSize))
	return append(out, make([]byte, len(out)%2)...)
}

// coverOf returns the loading screen, else the start room's picture, else the first that a room has, else nil.
func coverOf(g *game.Game) image.Image {
	if g.Screen != nil {
		return enlarged(ula.Picture((*ula.Screen)(g.Screen), 0))
	}
	pictures := picture.NewSet(g.DB.Pictures)
	if start := g.DB.Room(int(g.DB.Start)); start != nil && pictures.Has(start.Picture) {
		return enlarged(pictures.Image(start.Picture))
	}
	for _, room := range g.DB.Rooms {
		if pictures.Has(room.Picture) {
			return enlarged(pictures.Image(room.Picture))
		}
	}
	return nil
}

// enlarged keeps the pixels sharp, where a catalogue would blur them.
func enlarged(small *image.Paletted) image.Image {
	large := image.NewRGBA(image.Rectangle{Max: small.Rect.Size().Mul(coverScale)})
	draw.NearestNeighbor.Scale(large, large.Rect, small, small.Rect, draw.Src, nil)
	return large
}

// catalogueRecord is an iFiction record, as the Treaty of Babel describes it.
type catalogueRecord struct {
	XMLName     xml.Name    `xml:"http://babel.ifarchive.org/protocol/iFiction/ ifindex"`
	Version     string      `xml:"version,attr"`
	IFID        string      `xml:"story>identification>ifid"`
	Format      string      `xml:"story>identification>format"`
	Title       string      `xml:"story>bibliographic>title"`
	Author      string      `xml:"story>bibliographic>author"`
	Description string      `xml:"story>bibliographic>description,omitempty"`
	Cover       *coverFacts `xml:"story>cover"`
}

type coverFacts struct {
	Format string `xml:"format"`
	Height int    `xml:"height"`
	Width  int    `xml:"width"`
}

func iFiction(story Story, g *game.Game, title string, cover image.Image) ([]byte, error) {
	record := catalogueRecord{
		Version:     "1.0",
		IFID:        cmp.Or(g.IFID, story.IFID()),
		Format:      "zcode",
		Title:       title,
		Author:      cmp.Or(g.Author, "Anonymous"),
		Description: g.Blurb,
	}
	if cover != nil {
		record.Cover = &coverFacts{Format: "png", Height: cover.Bounds().Dy(), Width: cover.Bounds().Dx()}
	}
	text, err := xml.MarshalIndent(record, "", "  ")
	return []byte(xml.Header + string(text) + "\n"), err
}

package game

import (
	"errors"
	"fmt"
	"strings"
)

// Metadata is what a catalogue says of a game, besides its title. Each field may be empty, and is safe to print.
type Metadata struct {
	Author string
	// Blurb is one paragraph that introduces the game.
	Blurb string
	// IFID identifies the work through all its releases, as the Treaty of Babel describes. It is in capitals.
	IFID string
}

// Limits, in characters.
const (
	MaxAuthor = 200
	MaxBlurb  = 2400

	minIFID = 8
	maxIFID = 63
)

// ParseIFID checks an IFID, and returns it in capitals.
func ParseIFID(text string) (string, error) {
	if len(text) < minIFID || len(text) > maxIFID || strings.ContainsFunc(text, outsideIFID) {
		return "", errors.New("an IFID is 8 to 63 letters, digits and hyphens, such as a UUID")
	}
	return strings.ToUpper(text), nil
}

func outsideIFID(r rune) bool {
	return !strings.ContainsRune("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-", r)
}

// NewIFID makes random bytes into the IFID of a new work: a UUID of version 4.
func NewIFID(random [16]byte) string {
	random[6] = random[6]&0x0F | 0x40
	random[8] = random[8]&0x3F | 0x80
	return fmt.Sprintf("%X-%X-%X-%X-%X", random[:4], random[4:6], random[6:8], random[8:10], random[10:])
}

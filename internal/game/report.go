package game

import (
	"fmt"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
)

// maxDamageLines is how many broken records are listed one by one.
const maxDamageLines = 20

// DamageLines returns a warning for each broken record of the game that came from a file.
func DamageLines(file string, damage gac.Damage) []string {
	prefix := "damaged: "
	if file != "" {
		prefix = plaintext.Printable(file) + ": " + prefix
	}
	var lines []string
	for _, fault := range damage[:min(len(damage), maxDamageLines)] {
		lines = append(lines, fmt.Sprintf("%s%v", prefix, fault))
	}
	if more := len(damage) - maxDamageLines; more > 0 {
		lines = append(lines, fmt.Sprintf("%s%d more faults", prefix, more))
	}
	return lines
}

// PatchSummary says in one line what a patch did.
func PatchSummary(report gac.PatchReport) string {
	text := fmt.Sprintf("%d bytes of tables, %d free", int(report.Header.End)-gac.HeaderAddress, report.Free)
	if report.Repacked {
		text += "; the dictionary was repacked to make room"
	}
	if report.Moved {
		text += "; the player's room has gone, so the player is now in the start room"
	}
	return text
}

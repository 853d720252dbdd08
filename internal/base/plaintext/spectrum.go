package plaintext

import "strings"

// The codes of the two characters that the Spectrum has and ASCII lacks.
const (
	PoundCode     = '\x60'
	CopyrightCode = '\x7F'
)

// SpectrumCodes gives £ and © their codes.
func SpectrumCodes(text string) string {
	return strings.NewReplacer("£", string(PoundCode), "©", string(CopyrightCode)).Replace(text)
}

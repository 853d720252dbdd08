package plaintext

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAssemblerNumber(t *testing.T) {
	for text, want := range map[string]int{
		"010": 10, "0x8000": 0x8000, "$80fF": 0x80FF, "#8000": 0x8000, "8000h": 0x8000, "0FFH": 255, "C000h": 0xC000, "0bh": 11,
		"%101": 5, "'A'": 65, "'a'": 97, "'h'": 104, "' '": 32, "'''": 39, "'£'": 0x60, "-$5": -5,
	} {
		n, err := AssemblerNumber(text, -5, 0xFFFF)
		assert.NoError(t, err, text)
		assert.Equal(t, want, n, text)
	}
	for _, text := range []string{"", "$", "#", "%", "h", "%2", "$-1", "$0x1", "0x1h", "each", "''", "'AB'", "'A", "'é'", "'\xff'"} {
		_, err := AssemblerNumber(text, -5, 0xFFFF)
		assert.ErrorContains(t, err, "not a number", text)
	}
	_, err := AssemblerNumber("$10000", 0, 0xFFFF)
	assert.ErrorContains(t, err, "$10000 is out of range")
}

func FuzzAssemblerNumber(f *testing.F) {
	for _, seed := range []string{"12", "0x8000", "$80fF", "#1", "0FFh", "%101", "'£'"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, err := AssemblerNumber(text, 0, 0xFFFF)
		if plain, notPlain := Number(text, 0, 0xFFFF); notPlain == nil {
			assert.NoError(t, err)
			assert.Equal(t, plain, n)
		}
		if err != nil {
			return
		}
		for _, form := range []string{"%d", "$%X", "#%x", "0%Xh", "%%%b"} {
			again, err := AssemblerNumber(fmt.Sprintf(form, n), 0, 0xFFFF)
			assert.NoError(t, err)
			assert.Equal(t, n, again)
		}
	})
}

package pok

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const sample = "NLives   \nM  8 35142   0  53\nZ 8 35143 256 0\n\nnAir\nz\t2\t49152\t201\nY"

func TestParse(t *testing.T) {
	trainers, err := Parse(sample)
	require.NoError(t, err)
	assert.Equal(t, []Trainer{
		{"Lives", []Poke{{AnyBank, 35142, 0, 53}, {AnyBank, 35143, Ask, 0}}},
		{"Air", []Poke{{2, 49152, 201, 0}}},
	}, trainers)

	for text, problem := range map[string]string{
		"Nx\nZ 8 65536 0 0": "line 2: 65536 is out of range",
		"Nx\nZ 8 1":         "line 2: a POKE has a bank",
		"Z 8 1 1 1":         "line 1: a POKE comes before any name",
		"Nx\nM 8 1 1 1\n":   "truncated",
		"verb 1 NORTH":      "line 1: a line of a POK file starts",
		"noun 1 LAMP":       "no POKEs",
	} {
		_, err := Parse(text)
		assert.ErrorContains(t, err, problem)
	}
}

func TestYEndsTheFile(t *testing.T) {
	for _, end := range []string{"Y\nTyped in by hand\n", "Y end", "y\n\x1a", "Y\nNMore\nZ 8 40000 0 0"} {
		trainers, err := Parse("NLives\nZ 8 35142 0 53\n" + end)
		require.NoError(t, err, end)
		assert.Len(t, trainers, 1, end)
	}
}

func TestCheck(t *testing.T) {
	for poke, fits := range map[Poke]bool{
		{Bank: AnyBank, Address: 16384}: true,
		{Bank: 5, Address: 32767}:       true,
		{Bank: 2, Address: 32768}:       true,
		{Bank: 0, Address: 65535}:       true,
		{Bank: 3, Address: 49152}:       false,
		{Bank: AnyBank, Address: 16383}: false,
	} {
		assert.Equal(t, fits, Trainer{Pokes: []Poke{poke}}.Check() == nil, "%+v", poke)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		trainers, err := Parse(text)
		require.Equal(t, err == nil, len(trainers) > 0)
	})
}

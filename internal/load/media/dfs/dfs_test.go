package dfs_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/load/media/dfs"
	"github.com/zxgac/zxgac/internal/testing/bbctest"
)

var (
	long  = bytes.Repeat([]byte("1234567"), 1000) // three tracks
	front = bbctest.Side(bbctest.File{Name: "LONG", Address: 0x1900, Data: long}, bbctest.File{Name: "G.SHORT", Data: []byte("abc")})
	back  = bbctest.Side(bbctest.File{Name: "OTHER", Data: long[1:]})
)

func contentsOf(disc dfs.Disc) map[string]string {
	contents := map[string]string{}
	for _, f := range disc.Files {
		contents[f.Path()] = string(f.Data)
	}
	return contents
}

func TestLayouts(t *testing.T) {
	one := map[string]string{"LONG": string(long), "G.SHORT": "abc"}
	two := map[string]string{"LONG": string(long), "G.SHORT": "abc", ":2.$.OTHER": string(long[1:])}
	for name, c := range map[string]struct {
		image  []byte
		format string
		want   map[string]string
	}{
		"one side":                {front, "SSD", one},
		"interleaved":             {bbctest.Interleave(front, back), "DSD", two},
		"one after the other":     {slices.Concat(front, make([]byte, 204800-len(front)), back), "SSD", two},
		"with an empty near side": {bbctest.Interleave(bbctest.Side(), back), "DSD", map[string]string{":2.$.OTHER": string(long[1:])}},
		"with a blank far side":   {bbctest.Interleave(front, make([]byte, 204800)), "DSD", one},
	} {
		t.Run(name, func(t *testing.T) {
			assert.True(t, dfs.Detect(c.image))
			discs, err := dfs.Decode(c.image)
			require.NoError(t, err)
			assert.Equal(t, c.format, discs[0].Format)
			assert.Equal(t, c.want, contentsOf(discs[0]))
		})
	}
}

func TestLockedFileInWatfordsSecondCatalogue(t *testing.T) {
	image := bbctest.Side(bbctest.File{Name: "GAP", Data: make([]byte, 512)}, bbctest.File{Name: "FIRST", Data: []byte("abc")})
	copy(image[512:], "\xAA\xAA\xAA\xAA\xAA\xAA\xAA\xAASECOND \xA4")
	copy(image[768+5:], []byte{8, 3, 0x20, 0, 0, 0, 0, 2, 0, 0, 4})
	discs, err := dfs.Decode(image)
	require.NoError(t, err)
	assert.Equal(t, "ab", contentsOf(discs[0])["SECOND"])
}

func TestWhatIsNoDisc(t *testing.T) {
	for want, image := range map[string][]byte{
		"alone takes 512":    front[:300],
		"at most":            slices.Concat(front, make([]byte, dfs.MaxSize)),
		"second sector":      bytes.Repeat([]byte{0xE5}, 1024),
		"only 0 of the 2 en": slices.Concat(make([]byte, 256), front[256:]),
	} {
		assert.False(t, dfs.Detect(image))
		_, err := dfs.Decode(image)
		assert.ErrorContains(t, err, want)
	}
	assert.False(t, dfs.Detect(make([]byte, 6912)), "a blank screen")
}

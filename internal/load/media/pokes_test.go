package media_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/load/media/pok"
)

func TestAnyBytesMayFollowTheEndOfAPOKFile(t *testing.T) {
	want := []pok.Trainer{{Name: "Año", Pokes: []pok.Poke{{Bank: pok.AnyBank, Address: 40000, Value: 1}}}}
	for _, end := range []string{"Y\r\n\x00\x00\xff\xfe", "y\x00", " Y\nEspa\xf1a"} {
		fsys := fstest.MapFS{"CHEATS.POK": {Data: []byte("NAño\r\nZ 8 40000 1 0\r\n" + end)}}
		file, err := media.Open(t.Context(), load.Env{FS: fsys}, "CHEATS.POK")
		require.NoError(t, err, "%q", end)
		assert.Equal(t, want, file.Pokes, "%q", end)
	}
}

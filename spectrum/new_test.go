package spectrum_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/spectrum"
)

func TestAnEmptyROMIsTheFirmware(t *testing.T) {
	m := spectrum.New(roms.ROM{}, spectrum.Options{})
	m.RunFrames(2)
	assert.Equal(t, roms.Builtin, roms.Identify(m.Memory()[:roms.Size]))
}

package controller_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestAProgramThatPagesAndHangsIsExplained(t *testing.T) {
	u := running(t, 0x01, 0xfd, 0x7f, 0x3e, 17, 0xed, 0x79, 0x76) // LD BC,7FFD; LD A,17; OUT (C),A; HALT
	u.Idle(time.Second)
	assert.Contains(t, u.Told(), "seems to need a 128K Spectrum")
	assert.Contains(t, u.Told(), "it paged memory (OUT 32765,17) and then hung")
}

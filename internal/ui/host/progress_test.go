package host

import (
	"bytes"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestNothingOffATerminal(t *testing.T) {
	var out bytes.Buffer
	bar := NewBar(&out, "Work")
	bar.Set(1, 2)
	bar.Clear()
	assert.Nil(t, bar)
	assert.Empty(t, out.String())
}

func TestOnlySlowWorkShows(t *testing.T) {
	var out bytes.Buffer
	bar := &terminalBar{w: &out, label: "Work", after: time.Now().Add(time.Hour)}
	bar.Set(1, 4)
	assert.Empty(t, out.String())
	bar.after = time.Time{}
	bar.Set(2, 4)
	assert.Regexp(t, `Work +50%`, out.String())
	bar.Clear()
	assert.Regexp(t, `\x1b\[2K\r$`, out.String())
}

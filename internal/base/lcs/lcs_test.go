package lcs

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMatch(t *testing.T) {
	letters := func(s string) [][]byte { return bytes.Split([]byte(s), nil) }
	assert.Equal(t, []int{0, -1, 1, 2, -1, 5}, Match(letters("abcdez"), letters("acdxbz")))
	assert.Equal(t, []int{-1, -1}, Match(letters("ab"), nil))
	assert.Equal(t, []int{0, 1, -1}, Match(letters("aaa"), letters("aa")))
}

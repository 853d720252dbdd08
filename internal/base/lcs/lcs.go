// Package lcs lines up two lists by their longest common subsequence.
package lcs

import "bytes"

// maxCells bounds the work. Past it, only a common beginning and a common ending are lined up.
const maxCells = 4 << 20

// Match returns, for each item of a, the index of its partner in b, or -1. Partners are equal and in order.
func Match[T ~[]byte](a, b []T) []int {
	partner := make([]int, len(a))
	head := 0
	for ; head < len(a) && head < len(b) && bytes.Equal(a[head], b[head]); head++ {
		partner[head] = head
	}
	endA, endB := len(a), len(b)
	for endA > head && endB > head && bytes.Equal(a[endA-1], b[endB-1]) {
		endA, endB = endA-1, endB-1
		partner[endA] = endB
	}
	for i := head; i < endA; i++ {
		partner[i] = -1
	}
	if a, b = a[head:endA], b[head:endB]; len(a)*len(b) > maxCells {
		return partner
	}
	// longest[i*width+j] is the length of the best match of a[i:] with b[j:].
	width := len(b) + 1
	longest := make([]uint16, (len(a)+1)*width)
	for i := len(a) - 1; i >= 0; i-- {
		for j := len(b) - 1; j >= 0; j-- {
			if at := i*width + j; bytes.Equal(a[i], b[j]) {
				longest[at] = longest[at+width+1] + 1
			} else {
				longest[at] = max(longest[at+width], longest[at+1])
			}
		}
	}
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch at := i*width + j; {
		case bytes.Equal(a[i], b[j]):
			partner[head+i] = head + j
			i, j = i+1, j+1
		case longest[at+width] >= longest[at+1]:
			i++
		default:
			j++
		}
	}
	return partner
}

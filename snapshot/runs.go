package snapshot

// runMark, twice, comes before a count and a byte in the packed memory of a .z80.
const runMark = 0xED

// unpackRuns unpacks until it has at least size bytes or the input ends, and returns the input that is left.
func unpackRuns(packed []byte, size int) (data, rest []byte) {
	data = make([]byte, 0, size)
	for len(packed) > 0 && len(data) < size {
		if len(packed) < 4 || packed[0] != runMark || packed[1] != runMark {
			data = append(data, packed[0])
			packed = packed[1:]
			continue
		}
		for range packed[2] {
			data = append(data, packed[3])
		}
		packed = packed[4:]
	}
	return data, packed
}

func packRuns(data []byte) []byte {
	var out []byte
	for len(data) > 0 {
		n := 1
		for n < min(len(data), 0xFF) && data[n] == data[0] {
			n++
		}
		switch {
		case n >= 5, n >= 2 && data[0] == runMark:
			out = append(out, runMark, runMark, byte(n), data[0])
		case data[0] == runMark:
			// The byte after a lone mark never starts a run, which would make three marks in a row.
			n = min(2, len(data))
			fallthrough
		default:
			out = append(out, data[:n]...)
		}
		data = data[n:]
	}
	return out
}

package rzx

import (
	"bytes"
	"encoding/binary"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/zxgac/zxgac/snapshot"
)

func TestWhatIsWrittenIsRead(t *testing.T) {
	someInputs := rapid.SampledFrom([][]byte{nil, {1}, {1, 2}, bytes.Repeat([]byte{0xBF}, 100)})
	rapid.Check(t, func(t *rapid.T) {
		var w Writer
		var want []Session
		for range rapid.IntRange(1, 2).Draw(t, "sessions") {
			session := Session{TState: rapid.Uint32Range(0, 69887).Draw(t, "tstate")}
			start := &snapshot.Snapshot{TState: session.TState}
			for range rapid.IntRange(1, 8).Draw(t, "frames") {
				frame := Frame{Inputs: someInputs.Draw(t, "inputs"), Fetches: rapid.Uint16().Draw(t, "fetches")}
				require.NoError(t, w.Add(start, frame))
				session.Frames = append(session.Frames, frame)
				start = nil
			}
			want = append(want, session)
		}
		got, err := Decode(w.Finish(), noFiles)
		require.NoError(t, err)
		for i, session := range got.Sessions {
			require.Equal(t, session.TState, session.Snapshot.TState)
			got.Sessions[i].Snapshot = nil
		}
		require.Equal(t, want, got.Sessions)
	})
}

// A program that polls the keyboard reads some thousands of values in a frame, and not always as many.
func TestPollingTakesNoMemory(t *testing.T) {
	const perFrame, frames = 60_000, maxKept/60_000 + 100
	polling := bytes.Repeat([]byte{0xBF}, perFrame+1)
	var w Writer
	start := new(snapshot.Snapshot)
	for i := range frames {
		require.NoError(t, w.Add(start, Frame{Inputs: polling[:perFrame+i%2]}))
		start = nil
	}
	r, err := Decode(w.Finish(), noFiles)
	require.NoError(t, err)
	require.Equal(t, frames, r.Frames())
	assert.Same(t, &r.Sessions[0].Frames[0].Inputs[0], &r.Sessions[0].Frames[2].Inputs[0])
}

func TestAFullRecordingKeepsWhatCameBefore(t *testing.T) {
	inputs := make([]byte, 60_000)
	var w Writer
	require.NoError(t, w.Add(new(snapshot.Snapshot), Frame{}))
	added := 1
	for w.Add(nil, Frame{Inputs: inputs}) == nil {
		added++
		binary.LittleEndian.PutUint16(inputs, uint16(added))
	}
	require.EqualError(t, w.Add(nil, Frame{}), "the RZX has more than the limit of 64 MB of differing input")
	r, err := Decode(w.Finish(), noFiles)
	require.NoError(t, err)
	assert.Equal(t, 1+maxKept/len(inputs), added)
	assert.Equal(t, added, r.Frames())
}

func TestDamagedInputIsRefused(t *testing.T) {
	var w Writer
	require.NoError(t, w.Add(new(snapshot.Snapshot), Frame{Inputs: []byte{1}}))
	data := w.Finish()
	data[len(data)-1]++
	_, err := Decode(data, noFiles)
	assert.ErrorContains(t, err, "damaged")
}

package trace_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
)

func TestGraphicsAndALoadedPositionSurvive(t *testing.T) {
	want := trace.Record{Text: "posici\x90n <\xA0>", End: trace.EndPrompt, Loaded: &gac.State{1, 2, 3}}
	text := writeAll(t, trace.Header{}, []trace.Record{want})
	require.Contains(t, text, "posici\u0090n <\u00A0>")
	_, got, err := readAll(text)
	require.NoError(t, err)
	require.Equal(t, want.Text, got[0].Text)
	require.Equal(t, want.Loaded, got[0].Loaded)

	_, _, err = readAll(`{"trace":1}` + "\n" + `{"input":null,"end":"prompt","loaded":"AAAA"}`)
	require.EqualError(t, err, "line 2: loaded has 3 bytes, and a position has 768")
}

package gametest

import (
	"context"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func parseTests(text string) ([]testCase, error) {
	return findTests(context.Background(), fstest.MapFS{"t": {Data: []byte(text)}}, "t")
}

func statementsOf(t require.TestingT, c *testCase) (all []statement) {
	for s, err := range c.statements(context.Background()) {
		require.NoError(t, err)
		all = append(all, s)
	}
	return all
}

func TestBadTestFiles(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "t:1: the test has no commands and no checks",
		"game g\ntest a\ntest b\n> n": "t:2: the test has no commands",
		"get lamp":                    `t:1: "get" is not a keyword: a command for the game starts with >`,
		"> n\nseed 2":                 "t:2: the game has already begun",
		"> n\ntest a\npart 2":         "t:3: the game has already begun",
		"seed 65536":                  "t:1: ",
		"game":                        "a file name is missing",
		"version 2":                   "only version 1",
		"expect":                      `is not like "expect The door opens."`,
		`forbid " "`:                  "the text is empty",
		"counter 12":                  `is not like "counter 1 = 20"`,
		"marker 1 on":                 `is not like "marker 7 set"`,
		"end soon":                    `is not like "end over"`,
		"set turns 3":                 "only a room, object",
		"set score > 3":               "set needs one value",
		"script missing.txt":          "t:1: missing.txt: ",
	} {
		_, err := parseTests(text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestCommandForms(t *testing.T) {
	for text, want := range map[string][]string{
		">get lamp":                  {"get lamp"},
		"\t> s/e / get key  # three": {"s", "e", "get key"},
		`> " a/b # c" # exact`:       {" a/b # c"},
		`> say "hi" to #1`:           {`say "hi" to #1`},
		">":                          {""},
		`Test me with "in / out".`:   {"in", "out"},
	} {
		cases, err := parseTests(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, statementsOf(t, &cases[0])[0].inputs, text)
	}
}

func TestWrittenFilesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		awkward := rapid.StringOfN(rapid.RuneFrom([]rune(` /#"\a£>`)), 0, 8, -1)
		input, name, text := awkward.Draw(t, "input"), awkward.Draw(t, "name"), "x"+awkward.Draw(t, "text")
		written := TestFile{Comment: text, Game: "a # b.tap", Tests: []Test{
			{Name: name, Turns: []Turn{{Input: input, Checks: []string{"expect " + quoteIfNeeded(text, false)}}}},
		}}.Bytes()
		cases, err := parseTests(string(written))
		require.NoError(t, err)
		require.Len(t, cases, 1)
		statements := statementsOf(t, &cases[0])
		require.Len(t, statements, 5)
		assert.Equal(t, "a # b.tap", statements[0].path)
		assert.Equal(t, []string{input}, statements[3].inputs)
		assert.Equal(t, text, statements[4].check.value)
	})
}

func FuzzParseTests(f *testing.F) {
	f.Add("game g\nseed 3\ntest a with \"n / s\"\nnot counter x >= 2 # c\nset object 1 in room 2\nend error Stack full")
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(strings.ToLower(text), "script") {
			t.Skip("it would read any file")
		}
		cases, err := parseTests(text)
		if err != nil {
			assert.Regexp(t, `^t:(\d+:)? `, err.Error())
		} else {
			assert.NotEmpty(t, cases)
		}
	})
}

func TestDiffWords(t *testing.T) {
	long := "1 2 3 4 5 6 7 8 9 10 11 12 "
	for _, c := range []struct {
		before, after string
		want          wordDiff
	}{
		{"a red,\nold hat.", "a blue,old \nhat.", wordDiff{"a [-red-] {+blue+},old hat.", 2, true}},
		{"Okay. Done.", "Okay.", wordDiff{"Okay. [-Done.-]", 5, false}},
		{"", "new", wordDiff{"{+new+}", 0, true}},
		{long + "x " + long, long + "y " + long, wordDiff{"(...) 5 6 7 8 9 10 11 12 [-x-] {+y+} 1 2 3 4 5 6 7 8 (...)", len(long), true}},
	} {
		assert.Equal(t, c.want, diffWords(c.before, c.after))
	}
}

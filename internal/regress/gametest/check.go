package gametest

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/zxgac/zxgac/internal/session"
)

// check is an assertion as it was written. Names in it mean nothing until there is a game.
type check struct {
	source   string
	negated  bool
	keyword  string
	subject  string // an object, a marker or a counter
	relation string // "=" unless the value is a quantity
	value    string
}

// checkForms gives the pattern of what follows each keyword, and an example for the error message.
var checkForms = func() map[string]checkForm {
	const (
		subject  = `(?P<subject>[^\s<>=!]+)`
		value    = `(?P<value>[^\s<>=!]+)`
		quantity = `\s*(?P<relation><=|>=|!=|<|>|=)?\s*` + value
	)
	forms := map[string]checkForm{}
	for keyword, f := range map[string][2]string{
		"expect":  {`(?P<value>.+)`, "expect The door opens."},
		"forbid":  {`(?P<value>.+)`, "forbid It is dark."},
		"message": {value, "message 46"},
		"fired":   {`(?P<value>.+)`, "fired low 3"},
		"picture": {value, "picture 3"},
		"room":    {value, "room 5"},
		"object":  {subject + `\s+(?:in\s+)?(?:room\s+)?` + value, "object 2 carried"},
		"marker":  {subject + `(?:\s+(?P<value>set|reset))?`, "marker 7 set"},
		"counter": {subject + `\b` + quantity, "counter 1 = 20"},
		"score":   {quantity, "score 40"},
		"turns":   {quantity, "turns < 100"},
		"weight":  {quantity, "weight 10"},
		"end":     {`(?P<value>prompt|key|name|over|hang|error(?:\s.+)?)`, "end over"},
	} {
		forms[keyword] = checkForm{regexp.MustCompile(`(?i)^` + f[0] + `$`), f[1]}
	}
	return forms
}()

type checkForm struct {
	pattern *regexp.Regexp
	example string
}

func parseCheck(text string) (check, error) {
	c := check{source: text}
	keyword, rest := cutWord(text)
	if keyword == "not" {
		c.negated = true
		keyword, rest = cutWord(rest)
	}
	form, ok := checkForms[keyword]
	if !ok {
		return c, fmt.Errorf("%.30q is not a keyword: a command for the game starts with >", keyword)
	}
	parts := form.pattern.FindStringSubmatch(rest)
	if parts == nil {
		return c, fmt.Errorf("%.60q is not like %q", text, form.example)
	}
	part := func(name string) string {
		if i := form.pattern.SubexpIndex(name); i >= 0 {
			return parts[i]
		}
		return ""
	}
	c.keyword = keyword
	c.subject = part("subject")
	c.relation = cmp.Or(part("relation"), "=")
	c.value = part("value")
	if keyword == "forbid" {
		c.keyword, c.negated = "expect", !c.negated
	}
	if c.keyword == "expect" {
		c.value, _ = unquote(c.value)
		if squeeze(c.value) == "" {
			return c, errors.New("the text is empty")
		}
	}
	return c, nil
}

var settable = []string{"room", "object", "marker", "counter", "score"}

// parseSetting reads what follows set.
func parseSetting(text string) (session.Edit, error) {
	keyword, _ := cutWord(text)
	if !slices.Contains(settable, keyword) {
		return session.Edit{}, errors.New("only a room, object, marker, counter or score can be set")
	}
	edit, err := session.ParseEdit(text)
	if errors.Is(err, session.ErrEditForm) {
		err = fmt.Errorf("%.60q is not like %q", text, checkForms[keyword].example)
	}
	return edit, err
}

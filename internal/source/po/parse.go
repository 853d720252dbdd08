package po

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// SyntaxError is the first thing that is wrong with a file.
type SyntaxError struct {
	Line int
	Err  error
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

// Resembles reports whether the first line that is not a comment starts an entry.
func Resembles(text string) bool {
	for line := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			return strings.HasPrefix(line, "msgid") || strings.HasPrefix(line, "msgctxt")
		}
	}
	return false
}

// field is a keyword with its string, which may run over several lines.
type field struct {
	keyword string
	text    []byte
	line    int
	fuzzy   bool // a comment before it said so
}

// Parse reads a file, and leaves out the obsolete entries. Its error is a *SyntaxError.
func Parse(text string) ([]Entry, error) {
	fields, err := readFields(text)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for len(fields) > 0 {
		e := Entry{Fuzzy: fields[0].fuzzy, Line: fields[0].line}
		take := func(keyword string, into *string) bool {
			if len(fields) == 0 {
				return false
			}
			if e.Line = fields[0].line; fields[0].keyword != keyword {
				return false
			}
			*into, fields = string(fields[0].text), fields[1:]
			return true
		}
		take("msgctxt", &e.Context)
		if !take("msgid", &e.ID) {
			return nil, &SyntaxError{e.Line, errors.New("expected msgid")}
		}
		if !take("msgstr", &e.Translation) {
			return nil, &SyntaxError{e.Line, errors.New("expected msgstr")}
		}
		entries = append(entries, e)
	}
	return entries, nil
}

func readFields(text string) ([]field, error) {
	var fields []field
	number, fuzzy := 0, false
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimSpace(line)
		keyword, _, _ := strings.Cut(line, `"`)
		quoted := line[len(keyword):]
		switch keyword = strings.TrimSpace(keyword); {
		case strings.HasPrefix(line, "#,"):
			isSeparator := func(r rune) bool { return r == ',' || unicode.IsSpace(r) }
			fuzzy = fuzzy || slices.Contains(strings.FieldsFunc(line, isSeparator), "fuzzy")
			continue
		case strings.HasPrefix(line, "#~"):
			fuzzy = false
			continue
		case line == "" || line[0] == '#':
			continue
		case keyword == "msgctxt" || keyword == "msgid" || keyword == "msgstr":
			fields = append(fields, field{keyword: keyword, line: number, fuzzy: fuzzy})
			fuzzy = false
		case keyword == "msgid_plural" || strings.HasPrefix(keyword, "msgstr["):
			return nil, &SyntaxError{number, errors.New("a game has no plural forms")}
		case keyword != "" || fields == nil:
			return nil, &SyntaxError{number, errors.New(`expected msgctxt, msgid or msgstr, and a text in straight quotes (")`)}
		}
		last := &fields[len(fields)-1]
		var err error
		if last.text, err = appendStrings(last.text, quoted); err != nil {
			return nil, &SyntaxError{number, err}
		}
	}
	for _, f := range fields {
		if !utf8.Valid(f.text) {
			return nil, &SyntaxError{f.line, errors.New("this text is not UTF-8")}
		}
	}
	return fields, nil
}

// appendStrings reads the rest of a line, which holds strings as C writes them, and perhaps a comment.
func appendStrings(out []byte, rest string) ([]byte, error) {
	for rest != "" && rest[0] != '#' {
		if rest[0] != '"' {
			return nil, errors.New(`the text ends too soon: write a quote inside it as \"`)
		}
		for rest = rest[1:]; !strings.HasPrefix(rest, `"`); {
			if rest == "" {
				return nil, errors.New("the closing quote is missing")
			}
			char, multibyte, tail, err := strconv.UnquoteChar(rest, '"')
			switch {
			case err != nil:
				return nil, errors.New(`a backslash must start an escape such as \n, \" or \\`)
			case multibyte:
				out = utf8.AppendRune(out, char)
			default:
				out = append(out, byte(char))
			}
			rest = tail
		}
		rest = strings.TrimSpace(rest[1:])
	}
	return out, nil
}

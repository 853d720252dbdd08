package translation

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source/po"
)

// Is reports whether a patch is a PO file, by its name or by how it starts.
func Is(name, text string) bool { return files.Ext(name) == ".po" || po.Resembles(text) }

// Patch is a translation as source text.
type Patch struct {
	// Source has each statement on the line of its msgstr, so that the compiler's line numbers are those of the PO file.
	Source string
	// Warnings say what was not used, and what is still to be translated.
	Warnings []game.Diagnostic
	// Errors, if there are any, make the rest of no use.
	Errors []game.Diagnostic

	file   string
	lines  []string
	growth []growth
}

type growth struct {
	context    string
	characters int
}

// Read turns a PO file into a patch for a game.
func Read(g *game.Game, name, text string) *Patch {
	// The first line can hold no msgstr. A translator has no way to answer the warning about mixed case.
	p := &Patch{file: name, lines: []string{"case keep"}}
	entries, err := po.Parse(text)
	if bad := (*po.SyntaxError)(nil); errors.As(err, &bad) {
		p.fail(bad.Line, "%v", bad.Err)
		return p
	}
	units := unitsOf(g)
	byContext := map[string]unit{}
	for _, u := range units {
		byContext[u.context()] = u
	}
	found := map[string]po.Entry{}
	for _, e := range entries {
		u, known := byContext[e.Context]
		switch earlier, repeated := found[e.Context]; {
		case e.IsHeader():
			p.checkCharset(e, text)
		case e.Translation == "" && (!known || repeated):
		case e.Context == "":
			p.warn(e.Line, "this entry has no msgctxt to say what it translates, so it is not used")
		case !known:
			p.warn(e.Line, "the game has no %s to translate, so this entry is not used", game.Shorten(e.Context))
		case e.Translation != "" && e.ID != u.text && e.Translation != u.text:
			p.warn(e.Line, "%s has changed, so this translation no longer fits and is not used: it now reads %q", e.Context, game.Shorten(u.text))
		case repeated && earlier.Translation != "":
			p.fail(e.Line, "%s is already translated at line %d", e.Context, earlier.Line)
		default:
			found[e.Context] = e
			p.add(u, e)
		}
	}
	p.reportMissing(units, found)
	p.Source = strings.Join(p.lines, "\n")
	return p
}

func (p *Patch) diagnostic(line int, format string, args []any) game.Diagnostic {
	return game.Diagnostic{Pos: game.Pos{File: p.file, Line: line}, Message: fmt.Sprintf(format, args...)}
}

// mostReports keeps the PO file of another game from filling the screen.
const mostReports = 25

func (p *Patch) warn(line int, format string, args ...any) {
	switch {
	case line == 0 || len(p.Warnings) < mostReports:
		p.Warnings = append(p.Warnings, p.diagnostic(line, format, args))
	case len(p.Warnings) == mostReports:
		p.warn(0, "more entries are not used: was this file made from another game?")
	}
}

func (p *Patch) fail(line int, format string, args ...any) {
	if len(p.Errors) < mostReports {
		p.Errors = append(p.Errors, p.diagnostic(line, format, args))
	}
}

// readableCharsets are those that plaintext.Decode tells apart, and the blank in a new file.
var readableCharsets = []string{"UTF-8", "UTF8", "ASCII", "ISO-8859-1", "CP1252", "WINDOWS-1252", "CHARSET"}

var charsetField = regexp.MustCompile(`(?i)charset=([\w-]+)`)

func (p *Patch) checkCharset(header po.Entry, text string) {
	match := charsetField.FindStringSubmatch(header.Translation)
	if match == nil || slices.Contains(readableCharsets, strings.ToUpper(match[1])) {
		return
	}
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		p.fail(header.Line, "the header says that the file is in %s: save it as UTF-8, as msgconv --to-code=UTF-8 does", game.Shorten(match[1]))
	}
}

var labelEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", " ", "\r", "")

// operands returns what follows a unit's context in the statement that gives it a translation.
func operands(u unit, translation string) string {
	switch {
	case game.IsVocabulary(u.Ref):
		words := strings.FieldsFunc(translation, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
		for i, word := range words {
			words[i] = quote(word)
		}
		return strings.Join(words, " ")
	case u.kind == kindTitle || u.kind == kindBlurb:
		return `"` + labelEscapes.Replace(translation) + `"`
	case u.Ref == gac.RefRoom || u.Ref == gac.RefObject:
		return "text " + quote(translation)
	}
	return quote(translation)
}

func (p *Patch) add(u unit, e po.Entry) {
	if e.Translation == "" || e.Fuzzy || e.Translation == u.text {
		return
	}
	p.lines = append(p.lines, make([]string, e.Line-1-len(p.lines))...)
	p.lines = append(p.lines, u.context()+" "+operands(u, e.Translation))
	if more := len([]rune(e.Translation)) - len([]rune(u.text)); more > 0 && u.Ref != gac.RefNone {
		p.growth = append(p.growth, growth{u.context(), more})
	}
}

// reportMissing lists what is left to do. An engine string counts only if the file has it, since not every engine takes all.
func (p *Patch) reportMissing(units []unit, found map[string]po.Entry) {
	var missing, fuzzy []unit
	total := 0
	for _, u := range units {
		e, ok := found[u.context()]
		if !ok && u.kind == kindString {
			continue
		}
		total++
		if e.Translation == "" {
			missing = append(missing, u)
		} else if e.Fuzzy {
			fuzzy = append(fuzzy, u)
		}
	}
	if missing != nil {
		p.warn(0, "still untranslated (%d of %d): %s", len(missing), total, list(missing))
	}
	if fuzzy != nil {
		p.warn(0, "marked fuzzy, and so not used (%d of %d): %s", len(fuzzy), total, list(fuzzy))
	}
}

// list names units briefly, as in "room 1-4, 7; string and".
func list(units []unit) string {
	follows := func(i int) bool {
		return i > 0 && i < len(units) && units[i].Ref == units[i-1].Ref && units[i].Number == units[i-1].Number+1
	}
	var out strings.Builder
	for i, u := range units {
		switch {
		case i == 0:
			out.WriteString(u.context())
		case u.kind != units[i-1].kind:
			out.WriteString("; " + u.context())
		case !follows(i):
			out.WriteString(", " + u.key)
		case !follows(i + 1):
			out.WriteString("-" + u.key)
		}
	}
	return out.String()
}

// Longest names the entries that have grown most, for a translation that has outgrown the memory. It may be "".
func (p *Patch) Longest() string {
	const most = 5
	grown := slices.SortedStableFunc(slices.Values(p.growth), func(a, b growth) int { return b.characters - a.characters })
	var names []string
	for _, g := range grown[:min(len(grown), most)] {
		names = append(names, fmt.Sprintf("%s (by %s)", g.context, plaintext.Count(g.characters, "character")))
	}
	return strings.Join(names, ", ")
}

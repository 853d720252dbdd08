package listing

import (
	"html/template"
	"path/filepath"
	"regexp"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/lint"
	"github.com/zxgac/zxgac/internal/game"
)

// findingEntry is a finding of the check.
type findingEntry struct {
	lint.Finding
	// Link leads to what it is about.
	Link template.HTML
	// Line is where that stands, if the game has a source.
	Line string
}

// findings holds the result of the check, whole and by what each finding is about.
type findings struct {
	all         lint.Findings
	byCondition map[gac.ConditionID]lint.Findings
	byThing     map[thing]lint.Findings
	unused      map[int]bool // the messages that nothing prints
}

func newFindings(g *game.Game, damage gac.Damage) findings {
	found := findings{
		all:         lint.Check(g, damage),
		byCondition: map[gac.ConditionID]lint.Findings{},
		byThing:     map[thing]lint.Findings{},
		unused:      map[int]bool{},
	}
	for _, f := range found.all {
		switch about := f.Subject; {
		case f.Kind == lint.UnusedMessage:
			for n := about.First; n <= about.Last; n++ {
				found.unused[n] = true
			}
		case about.Condition.Index > 0:
			found.byCondition[about.Condition] = append(found.byCondition[about.Condition], f)
		case about.Ref != gac.RefNone:
			t := thing{about.Ref, about.First}
			found.byThing[t] = append(found.byThing[t], f)
		}
	}
	return found
}

// addFindings lists the findings and the unused messages, once all that they can link to is on the page.
func (b *pageBuilder) addFindings(p *page) {
	errors := 0
	for _, f := range b.findings.all {
		e := findingEntry{Finding: f, Link: b.linkTo(thing{f.Subject.Ref, f.Subject.First}, f.Place)}
		if id := f.Subject.Condition; b.listed[id] {
			e.Link = link{f.Place, conditionAnchor(id)}.html()
		}
		if b.game.Places != nil && f.Pos.Line > 0 {
			// A page is shared, so it does not give away the author's folders.
			e.Line = game.Pos{File: filepath.Base(f.Pos.File), Line: f.Pos.Line}.String()
		}
		if f.Severity == lint.Error {
			errors++
		}
		p.Findings = append(p.Findings, e)
	}
	p.Summary = lint.Summary(errors, len(p.Findings)-errors)
	for _, m := range p.Messages {
		if m.Unused {
			p.Unused = append(p.Unused, m)
		}
	}
}

var inBackquotes = regexp.MustCompile("`([^`]+)`")

// prose marks what a finding quotes as code.
func prose(message string) template.HTML {
	return template.HTML(inBackquotes.ReplaceAllString(template.HTMLEscapeString(message), "<code>$1</code>"))
}

package solve

import (
	"context"
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/plaintext"
)

// ReplayAll plays everything that exploring found on an engine, and fails unless it goes the same there. It returns
// those that are to be kept as tests.
func (s *Solver) ReplayAll(ctx context.Context, engine trace.Engine, x *Exploration) (tests []Playthrough, err error) {
	for i, incident := range slices.Concat(x.Tests, x.Errors, x.DeadEnds) {
		records, err := playLines(ctx, engine, s.newStore(), incident.Lines, x.Seed)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", incident.Title, err)
		}
		if end := records[len(records)-1].End; end != incident.end {
			return nil, fmt.Errorf("%s: it ends with %q and not %q", incident.Title, end, incident.end)
		}
		for _, serial := range incident.fires {
			id := s.conditions[serial].ID
			if !slices.ContainsFunc(records, func(r trace.Record) bool { return slices.Contains(r.Fired, id) }) {
				return nil, fmt.Errorf("%s: %s does not fire", incident.Title, id)
			}
		}
		if i < len(x.Tests) {
			tests = append(tests, Playthrough{Name: incident.Title, Lines: incident.Lines, Records: records})
		}
	}
	return tests, nil
}

// Scripts returns a script for each error and dead end, by the file name under which the report lists it.
func (s *Solver) Scripts(x *Exploration) map[string][]byte {
	scripts := map[string][]byte{}
	for kind, incidents := range map[string][]Incident{"error": x.Errors, "dead-end": x.DeadEnds} {
		for i, incident := range incidents {
			scripts[scriptName(kind, i)] = s.Script(incident.Lines)
		}
	}
	return scripts
}

func scriptName(kind string, i int) string { return fmt.Sprintf("%s-%d.txt", kind, i+1) }

// ReportExploration accounts for every condition, and lists the errors and dead ends. It names their scripts if those
// are in files, and otherwise spells them out.
func (s *Solver) ReportExploration(x *Exploration, inFiles bool) string {
	var r report
	var proved, missed []string
	total, commands := len(x.fired), 0
	generated := s.places().Generated
	for serial, fired := range x.fired {
		switch {
		case generated[s.conditions[serial].ID]:
			total--
		case fired:
		case !x.unreachable[serial]:
			missed = append(missed, (&examiner{s, x.seen}).whyUnfired(serial))
		case x.possible != nil && !x.possible.Allows(s.model.Fired(serial)):
			proved = append(proved, (&examiner{s, x.possible}).whyUnfired(serial))
		default:
			proved = append(proved, (&examiner{s, x.seen}).whyUnfired(serial))
		}
	}
	for _, test := range x.Tests {
		commands += len(test.Lines)
	}
	fired := total - len(proved) - len(missed)
	r.line("Fired %d of %s (%d%%) in %s of %s in all.", fired, plaintext.Count(total, "condition"), 100*fired/max(total, 1),
		plaintext.Count(len(x.Tests), "test"), plaintext.Count(commands, "command"))
	if x.TimedOut {
		r.line("The time ran out, so a longer --timeout may find more.")
	}
	if s.loading != nil {
		r.list("Conditions that can never fire after that position is loaded:", proved)
	} else {
		r.list("Conditions that can never fire:", proved)
	}
	r.list("Conditions that were not reached, with no proof that they cannot be:", missed)
	s.reportIncidents(&r, "run-time error", "error", x.Errors, inFiles)
	if x.aimless {
		r.line("Dead ends were not looked for, since there is no win within reach.")
	} else {
		s.reportIncidents(&r, "dead end", "dead-end", x.DeadEnds, inFiles)
	}
	return r.String()
}

func (s *Solver) reportIncidents(r *report, noun, kind string, incidents []Incident, inFiles bool) {
	if len(incidents) == 0 {
		r.line("Found no %ss.", noun)
		return
	}
	r.line("Found %s:", plaintext.Count(len(incidents), noun))
	for i, incident := range incidents {
		r.line("  %s", incident.Title)
		if incident.Detail != "" {
			r.line("    %s", incident.Detail)
		}
		if inFiles {
			r.line("    script: %s", scriptName(kind, i))
		} else {
			r.line("    script: %s", s.oneLine(incident.Lines))
		}
	}
}

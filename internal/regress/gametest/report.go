package gametest

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/regress"
)

// Result is the outcome of one test or trace.
type Result struct {
	File, Name string
	// Turns is how many lines were played. For a trace that differs, it is the turn that does.
	Turns int
	// Failure holds the lines that say what did not hold, and Culprit any condition that they blame.
	Failure []string
	Culprit gac.ConditionID
	// Err says why the test could not be run.
	Err      error
	Duration time.Duration
}

func (r *Result) fail(line int, headline string, details ...string) {
	r.Failure = append(r.Failure, fmt.Sprintf("%s:%d: %s", r.File, line, headline))
	for _, detail := range details {
		r.Failure = append(r.Failure, "  "+detail)
	}
}

func (r *Result) title() string {
	if r.Name == "" {
		return r.File
	}
	return r.File + ": " + r.Name
}

// Report is the outcome of Run.
type Report struct {
	Results  []Result // in the order of the files, and of the tests in each
	Updated  []string // a note for each file that was rewritten
	Coverage []*Coverage
}

// Failed returns how many tests ran and failed.
func (r *Report) Failed() (n int) {
	for _, result := range r.Results {
		n += int(regress.Truth(result.Err == nil && result.Failure != nil))
	}
	return n
}

// Err joins the different reasons why tests could not be run.
func (r *Report) Err() error {
	var errs []error
	seen := map[string]bool{}
	for _, result := range r.Results {
		if result.Err != nil && !seen[result.Err.Error()] {
			seen[result.Err.Error()] = true
			errs = append(errs, result.Err)
		}
	}
	return errors.Join(errs...)
}

// Print writes a line for each test, what failed, the coverage if it is wanted, and the totals.
func (r *Report) Print(w io.Writer, coverage bool) {
	say := func(format string, args ...any) { fmt.Fprintln(w, plaintext.Printable(fmt.Sprintf(format, args...))) }
	for _, note := range r.Updated {
		say("updated %s", note)
	}
	passed, turns := 0, 0
	for i, result := range r.Results {
		turns += result.Turns
		switch {
		case result.Err != nil && r.sharesError(i):
			if i == 0 || !r.sameError(i-1, i) {
				say("ERROR %s", result.File)
			}
		case result.Err != nil:
			say("ERROR %s", result.title())
		case result.Failure != nil:
			say("FAIL  %s", result.title())
			for _, text := range result.Failure {
				say("  %s", text)
			}
		default:
			say("ok    %s", result.title())
			passed++
		}
	}
	if coverage {
		for _, c := range r.Coverage {
			c.print(say)
		}
	}
	summary := fmt.Sprintf("%d passed, %d failed", passed, r.Failed())
	if broken := len(r.Results) - passed - r.Failed(); broken > 0 {
		summary += fmt.Sprintf(", %d could not be run", broken)
	}
	say("%s, in %s", summary, plaintext.Count(turns, "turn"))
}

// sharesError reports whether a test could not be run for the same reason as its neighbour.
func (r *Report) sharesError(i int) bool {
	return i > 0 && r.sameError(i-1, i) || i+1 < len(r.Results) && r.sameError(i, i+1)
}

func (r *Report) sameError(i, j int) bool {
	a, b := r.Results[i].Err, r.Results[j].Err
	return a != nil && b != nil && a.Error() == b.Error()
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Time     seconds     `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Time    seconds       `xml:"time,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

type seconds time.Duration

func (s seconds) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%.3f", time.Duration(s).Seconds()), nil
}

// WriteJUnit writes the results as JUnit XML, with a suite for each file.
func (r *Report) WriteJUnit(w io.Writer) error {
	var all struct {
		XMLName xml.Name     `xml:"testsuites"`
		Suites  []junitSuite `xml:"testsuite"`
	}
	for i, result := range r.Results {
		if i == 0 || result.File != r.Results[i-1].File {
			all.Suites = append(all.Suites, junitSuite{Name: result.File})
		}
		suite := &all.Suites[len(all.Suites)-1]
		c := junitCase{Name: cmp.Or(result.Name, result.File), Class: result.File, Time: seconds(result.Duration)}
		if result.Err != nil {
			c.Error = newJUnitProblem(slices.Collect(strings.SplitSeq(result.Err.Error(), "\n")))
			suite.Errors++
		} else if result.Failure != nil {
			c.Failure = newJUnitProblem(result.Failure)
			suite.Failures++
		}
		suite.Tests++
		suite.Time += c.Time
		suite.Cases = append(suite.Cases, c)
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}

func newJUnitProblem(lines []string) *junitProblem {
	return &junitProblem{Message: lines[0], Text: strings.Join(lines, "\n")}
}

package gametest

import "errors"

var (
	errEmptyTest = errors.New("the test has no commands and no checks")
	errBegun     = errors.New("the game has already begun: put this line before its first command or check, or after a restart")
)

// sequence checks that the statements of a test file come in an order that makes sense.
type sequence struct {
	named    bool // there has been a test line
	testLine int
	plays    bool
	// Whether the present game has begun: in the present test, and after the opening.
	begun, begunInOpening bool
}

// add takes the next statement. An error comes with its line, and does not keep the rest from being checked.
func (q *sequence) add(s *statement) (line int, err error) {
	switch s.action {
	case doTest:
		if q.named {
			line, err = q.endTest()
		} else {
			q.begunInOpening = q.begun
		}
		q.named = true
		q.testLine = s.line
		q.plays = s.inputs != nil
		q.begun = q.begunInOpening || q.plays
	case doGame, doRestart:
		q.begun = false
	case doPart, doRuntime, doWith, doSeed:
		if q.begun {
			return s.line, errBegun
		}
	case doSet:
		q.begun = true
	case doCheck, doType:
		q.begun, q.plays = true, true
	}
	return line, err
}

func (q *sequence) endTest() (line int, err error) {
	if q.plays {
		return 0, nil
	}
	return max(q.testLine, 1), errEmptyTest
}

package steps

import "errors"

// Debugger does the steps that take the debugger's expressions.
type Debugger interface {
	// Check refuses an expression that is badly formed.
	Check(expression string) error
	Assert(r *Runner, expression string) error
	Set(r *Runner, assignment string) error
}

func (p Parser) parseAssert(expression string) (action, error) {
	return func(r *Runner) error { return p.Debugger.Assert(r, expression) }, p.Debugger.Check(expression)
}

func (p Parser) parseSet(assignment string) (action, error) {
	if assignment == "" {
		return nil, errors.New("it needs a name and a value")
	}
	return func(r *Runner) error { return p.Debugger.Set(r, assignment) }, nil
}

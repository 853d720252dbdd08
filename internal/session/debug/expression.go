package debug

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/session/symbols"
)

// Limits of an expression.
const (
	maxTokens = 1000
	maxNested = 64
)

// expression is compiled once, and may be worked out on either machine.
type expression func(*target) (int64, error)

func plain(value func(*target) int64) expression {
	return func(r *target) (int64, error) { return value(r), nil }
}

func constant(value int64) expression { return plain(func(*target) int64 { return value }) }

// then applies a function to an expression's value.
func (e expression) then(apply func(*target, int64) int64) expression {
	return func(r *target) (int64, error) {
		value, err := e(r)
		return apply(r, value), err
	}
}

func truth(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

type operator struct {
	precedence int
	apply      func(a, b int64) int64
}

// operators has Go's precedences, so that `f & 1 == 0` means what it seems to.
var operators = map[string]operator{
	"||": {1, func(a, b int64) int64 { return truth(a|b != 0) }},
	"&&": {2, func(a, b int64) int64 { return truth(a != 0 && b != 0) }},
	"==": {3, func(a, b int64) int64 { return truth(a == b) }},
	"!=": {3, func(a, b int64) int64 { return truth(a != b) }},
	"<":  {3, func(a, b int64) int64 { return truth(a < b) }},
	"<=": {3, func(a, b int64) int64 { return truth(a <= b) }},
	">":  {3, func(a, b int64) int64 { return truth(a > b) }},
	">=": {3, func(a, b int64) int64 { return truth(a >= b) }},
	"+":  {4, func(a, b int64) int64 { return a + b }},
	"-":  {4, func(a, b int64) int64 { return a - b }},
	"|":  {4, func(a, b int64) int64 { return a | b }},
	"^":  {4, func(a, b int64) int64 { return a ^ b }},
	"*":  {5, func(a, b int64) int64 { return a * b }},
	"/":  {5, func(a, b int64) int64 { return a / b }},
	"%":  {5, func(a, b int64) int64 { return a % b }},
	"&":  {5, func(a, b int64) int64 { return a & b }},
	"<<": {5, func(a, b int64) int64 { return a << uint64(b) }},
	">>": {5, func(a, b int64) int64 { return a >> uint64(b) }},
}

var prefixes = map[string]func(*target, int64) int64{
	"-": func(_ *target, a int64) int64 { return -a },
	"~": func(_ *target, a int64) int64 { return ^a },
	"!": func(_ *target, a int64) int64 { return truth(a == 0) },
}

// scope says what names mean.
type scope interface {
	variable(name string) (expression, error)
	labelValue(name string) (expression, error)
	resolve(ref gac.Ref, name string) (int, error)
}

type parser struct {
	scope   scope
	symbols *symbols.Table
	tokens  []string
	depth   int
	// sides are what the latest expression compares, if it is a comparison.
	sides []expression
}

// compiled is an expression with, if it is a comparison, its two sides.
type compiled struct {
	whole expression
	sides []expression
}

// compileList reads expressions that are divided by commas, or by nothing where that is clear.
func compileList(s scope, table *symbols.Table, text string) ([]compiled, error) {
	tokens, err := splitTokens(text, table)
	if err != nil {
		return nil, err
	}
	p := parser{scope: s, symbols: table, tokens: tokens}
	var list []compiled
	for {
		p.sides = nil
		e, err := p.binary(1)
		if err != nil {
			return nil, err
		}
		list = append(list, compiled{whole: e, sides: p.sides})
		if len(p.tokens) == 0 {
			return list, nil
		}
		p.skip(",")
	}
}

func compileOne(s scope, table *symbols.Table, text string) (compiled, error) {
	list, err := compileList(s, table, text)
	if err != nil {
		return compiled{}, err
	}
	if len(list) > 1 {
		return compiled{}, fmt.Errorf("%.40q is more than one value: an operator may be missing", strings.TrimSpace(text))
	}
	return list[0], nil
}

// peek returns the next token in lower case, and an operator in its usual spelling.
func (p *parser) peek() string {
	if len(p.tokens) == 0 {
		return ""
	}
	t := strings.ToLower(p.tokens[0])
	return cmp.Or(spellings[t], t)
}

// take returns the next token as it was written.
func (p *parser) take() string {
	t := p.tokens[0]
	p.tokens = p.tokens[1:]
	return t
}

func (p *parser) skip(wanted string) bool {
	found := p.peek() == wanted
	if found {
		p.take()
	}
	return found
}

func (p *parser) unexpected(wanted string) error {
	if len(p.tokens) == 0 {
		return fmt.Errorf("%s is missing", wanted)
	}
	return fmt.Errorf("expected %s, not %.40q", wanted, p.peek())
}

func (p *parser) binary(lowest int) (expression, error) {
	left, err := p.operand()
	for err == nil && operators[p.peek()].precedence >= lowest {
		name := p.peek()
		p.skip(name)
		var right expression
		right, err = p.binary(operators[name].precedence + 1)
		if p.depth == 0 {
			// The last operator to be applied outside all brackets is that of the whole expression.
			p.sides = nil
			if operators[name].precedence == operators["=="].precedence {
				p.sides = []expression{left, right}
			}
		}
		left = combine(name, left, right)
	}
	return left, err
}

func combine(name string, left, right expression) expression {
	apply, divides := operators[name].apply, name == "/" || name == "%"
	return func(r *target) (int64, error) {
		a, err := left(r)
		if err != nil || name == "&&" && a == 0 || name == "||" && a != 0 {
			return truth(a != 0), err
		}
		b, err := right(r)
		switch {
		case err != nil:
			return 0, err
		case divides && b == 0:
			return 0, errors.New("division by zero")
		}
		return apply(a, b), nil
	}
}

func (p *parser) operand() (expression, error) {
	p.depth++
	if p.depth > maxNested {
		return nil, fmt.Errorf("an expression may be no more than %d levels deep", maxNested)
	}
	defer func() { p.depth-- }()
	switch t := p.peek(); {
	case t == "":
	case isName(p.tokens[0]) && (spellings[strings.ToLower(p.tokens[0])] == "" || p.symbols.Spells(p.tokens[0])):
		return p.named(p.take())
	case prefixes[t] != nil:
		p.take()
		e, err := p.operand()
		return e.then(prefixes[t]), err
	case p.skip("("):
		return p.enclosed(")")
	case p.skip("["):
		e, err := p.enclosed("]")
		return e.then(func(r *target, a int64) int64 { return int64(r.m.Memory()[uint16(a)]) }), err
	case len(t) > 1 && t[0] == '"':
		return p.scope.labelValue(strings.Trim(p.take(), `"`))
	case isNumber(t) && strings.Contains(t, ">") && t[0] != '\'':
		// sjasmplus starts a macro's labels with a number, as in 0>loop.
		return p.scope.labelValue(p.take())
	case isNumber(t):
		return literal(p.take())
	case t == "%" && len(p.tokens) > 1:
		return literal(p.take() + p.take())
	}
	return nil, p.unexpected("a value")
}

func literal(text string) (expression, error) {
	n, err := plaintext.AssemblerNumber(text, 0, math.MaxInt)
	return constant(int64(n)), err
}

// named reads what starts with a name: a function, a variable or a label.
func (p *parser) named(name string) (expression, error) {
	ref, ofState := stateKinds[strings.ToLower(name)]
	switch {
	case strings.EqualFold(name, "word") && p.skip("("):
		e, err := p.enclosed(")")
		return e.then(func(r *target, a int64) int64 { return int64(r.m.Word(uint16(a))) }), err
	case ofState && p.skip("("):
		return p.stateOf(ref)
	}
	return p.scope.variable(name)
}

func (p *parser) enclosed(closer string) (expression, error) {
	e, err := p.binary(1)
	if err == nil && !p.skip(closer) {
		err = p.unexpected(closer)
	}
	return e, err
}

// stateOf reads the rest of marker(ID), counter(ID), object(ID) or room(ID), the last being only a room's number.
func (p *parser) stateOf(ref gac.Ref) (expression, error) {
	id := p.peek()
	if !isName(id) && !isNumber(id) {
		return nil, p.unexpected("a number or a name")
	}
	p.skip(id)
	if !p.skip(")") {
		return nil, p.unexpected(")")
	}
	number, err := p.scope.resolve(ref, id)
	if ref == gac.RefRoom {
		return constant(int64(number)), err
	}
	return plain(func(r *target) int64 { return int64(valueOf(r.gameState(), ref, number)) }), err
}

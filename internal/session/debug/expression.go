package debug

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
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

var (
	prefixes = map[string]func(*target, int64) int64{
		"-": func(_ *target, a int64) int64 { return -a },
		"~": func(_ *target, a int64) int64 { return ^a },
		"!": func(_ *target, a int64) int64 { return truth(a == 0) },
	}
	// spellings are those of BASIC and of GAC's conditions.
	spellings = map[string]string{"=": "==", "<>": "!=", "and": "&&", "or": "||", "not": "!"}
	token     = regexp.MustCompile(`[\pL\pN_]+'?|&&|\|\||[<>=!]=|<<|>>|<>|\S`)
)

// scope says what names mean.
type scope interface {
	variable(name string) (expression, error)
	resolve(ref gac.Ref, name string) (int, error)
}

type parser struct {
	scope  scope
	tokens []string
	depth  int
}

// compileList reads expressions that are divided by commas, or by nothing where that is clear.
func compileList(s scope, text string) ([]expression, error) {
	p := parser{scope: s, tokens: token.FindAllString(strings.ToLower(text), maxTokens+1)}
	if len(p.tokens) > maxTokens {
		return nil, fmt.Errorf("an expression may have no more than %d parts", maxTokens)
	}
	for i, t := range p.tokens {
		if usual, ok := spellings[t]; ok {
			p.tokens[i] = usual
		}
	}
	var list []expression
	for {
		e, err := p.binary(1)
		if err != nil {
			return nil, err
		}
		list = append(list, e)
		if len(p.tokens) == 0 {
			return list, nil
		}
		p.skip(",")
	}
}

func (p *parser) peek() string {
	if len(p.tokens) == 0 {
		return ""
	}
	return p.tokens[0]
}

func (p *parser) skip(wanted string) bool {
	found := p.peek() == wanted
	if found {
		p.tokens = p.tokens[1:]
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
	t := p.peek()
	if t == "" || !isWord(t) && prefixes[t] == nil && t != "(" && t != "[" {
		return nil, p.unexpected("a value")
	}
	p.skip(t)
	ref, ofState := stateKinds[t]
	switch {
	case prefixes[t] != nil:
		e, err := p.operand()
		return e.then(prefixes[t]), err
	case t == "(":
		return p.enclosed(")")
	case t == "[":
		e, err := p.enclosed("]")
		return e.then(func(r *target, a int64) int64 { return int64(r.m.Memory()[uint16(a)]) }), err
	case t[0] >= '0' && t[0] <= '9':
		n, err := plaintext.Number(t, 0, math.MaxInt)
		return constant(int64(n)), err
	case t == "word" && p.skip("("):
		e, err := p.enclosed(")")
		return e.then(func(r *target, a int64) int64 { return int64(r.m.Word(uint16(a))) }), err
	case ofState && p.skip("("):
		return p.stateOf(ref)
	}
	return p.scope.variable(t)
}

func isWord(t string) bool {
	return t[0] == '_' || t[0] >= 0x80 || t[0] >= '0' && t[0] <= '9' || t[0] >= 'a' && t[0] <= 'z'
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
	if id == "" || !isWord(id) {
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

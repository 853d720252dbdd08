// Package lazyregexp compiles a pattern at its first use. A program that never uses it does not link package regexp,
// as it would with regexp.MustCompile or sync.OnceValue in a package's variables. That keeps the web page small.
package lazyregexp

import (
	"regexp"
	"sync"
)

// Regexp is a pattern, which must be valid.
type Regexp struct {
	Pattern string

	once     sync.Once
	compiled *regexp.Regexp
}

// Get returns the compiled pattern.
func (r *Regexp) Get() *regexp.Regexp {
	r.once.Do(func() { r.compiled = regexp.MustCompile(r.Pattern) })
	return r.compiled
}

// Package solve finds commands that reach a goal in a game, or proves that none do. It also gives hints, and explores
// a game to make tests. docs/solve.md is its manual.
//
// Package relax supplies the commands worth trying, the state that matters, and an estimate of what is left to do.
// The search (search.go) is best first, by novelty and by that estimate, and each of its steps is a whole task:
// a walk to some room, and a command there (expansion.go).
// Searches in several styles restart with growing budgets, beside an exhaustive one that gives proofs (portfolio.go,
// exhaust.go). A solution is then shortened by reordering its tasks (shorten.go).
//
// With no goal, endings.go and tone.go judge which ending is the win. start.go begins a game from a saved position,
// and parts.go and handover.go win several games in turn.
//
// Every budget counts work, not time, and results are taken in a fixed order, so that the answer does not depend on
// the machine or on how many cores it has.
package solve

// Package session holds the rules of a game that is being played, for every front end to share. It has no user
// interface, and touches neither the disk nor the environment.
//
// A front end that runs a Spectrum makes a [Live] of it, which keeps the story, the map so far and undo, and takes
// edits, patches and saved positions. One that needs less takes the parts: a [Follower] to keep track of the engine,
// and [Tables] for the game as it stands in memory.
//
// A front end that plays a trace.Engine a line at a time uses the same rules as functions: [Reflow], [Route],
// [ParseEdit], [Patcher.Prepare], [Hints], [ToSave] and [ToRestore].
//
// Patches and hints are passed in, as a [Patcher] and a [Hinter], so that a front end without them links neither the
// compiler nor the solver. The packages patching and hinting have the usual ones.
package session

// Package adventure opens, changes, plays, tests and writes Graphic Adventure Creator games.
//
// [Open] takes a game out of any file that the zxgac command reads: a tape, a snapshot, a database or source text,
// in an archive or not. A [Game] never changes, and may be shared between goroutines. [Game.Patch] returns another.
//
// No Sinclair ROM is needed: games run on the project's own firmware if none is installed. Nothing here writes a file.
//
// Names, source text and messages are UTF-8. The text of a [gac.Database], and what a [trace.Engine] reads and prints,
// is in the game's own character codes. [Game.Decode] and [Game.Encode] convert between the two.
package adventure

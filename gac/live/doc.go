// Package live works on a Graphic Adventure Creator game, or its editor, while it runs on a [spectrum.Machine].
//
// [Find] recognises the engine, which is Incentive's original or this project's player, and gives a [Game] whose
// tables and state can be read and patched. [Game.Observe] records the turns of a person who plays by the keyboard,
// and changes nothing. [NewEngine] takes the keyboard over and plays a line at a time, as a [trace.Engine].
//
// All of it rests on hooks at the engine's own addresses. They cost the Spectrum no time, and no byte of its code is
// replaced.
package live

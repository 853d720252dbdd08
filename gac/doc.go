// Package gac holds a Graphic Adventure Creator database and game state as plain values, and converts
// them to and from the bytes that the ZX Spectrum engine uses.
//
// [Decode] and [DecodeMemory] give a [Database]; [Database.Encode] is their inverse, byte for byte.
// Texts are Go strings of Spectrum character codes, one byte each, exactly as the engine prints them.
// Conditions stay as bytecode ([Code]), which one opcode table ([Op.Info]) describes.
package gac

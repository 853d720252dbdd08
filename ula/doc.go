// Package ula models the Ferranti ULA of the 48K Spectrum, a part at a time: when it holds the CPU
// up ([Timing]), what the beam draws ([Video]), what the speaker plays ([Beeper]) and how the
// keyboard is wired ([Keys]). Package spectrum joins them to a CPU.
//
// Times are T-states from the start of the frame's interrupt. The picture is 320 by 240: the paper,
// 32 pixels of border at each side and 24 above and below.
//
// Not modelled: the rest of the border, the blur of a television, and the slow decay of the
// EAR line after an OUT.
package ula

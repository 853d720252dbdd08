package nearest

import (
	"cmp"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/game/picture/bbcpicture"
)

const (
	// recordSize is the bytes that a picture takes besides its commands, and callSize those of a CALL.
	recordSize = 5
	callSize   = 3
	// partLength is how many commands go in each record of a picture that needs several. Each calls the next.
	partLength = gac.MaxCommands - 1
	// maxCommands keeps that chain, and a shared piece at its end, within the depth that the engine allows.
	maxCommands = picture.SafeDepth * partLength
	// firstSpare is the number of the first record that is only a part of other pictures. The rest count down.
	firstSpare = 9999
)

// Result is a game's pictures for the Spectrum.
type Result struct {
	Pictures []gac.Picture
	// Lost lists those for which there was no room, and Plain those that lack some of their colouring.
	Lost, Plain []uint16
}

// standIn is the Spectrum's form of one picture.
type standIn struct {
	imitation
	number   uint16
	commands []gac.Command
}

// sharedPiece is commands that several pictures have.
type sharedPiece struct {
	commands []gac.Command
	uses     int
	number   uint16 // 0 until it has been stored
}

type fitter struct {
	Result
	free   int
	pieces map[string]*sharedPiece
	taken  func(number uint16) bool
	spare  uint16
}

// Fit imitates pictures within some free bytes. It leaves out the largest until the outlines of the rest fit, and
// shares what is left among their touches. The records that it adds have numbers that are not taken.
func Fit(originals []*bbcpicture.Picture, free int, taken func(number uint16) bool) Result {
	f := &fitter{free: free, pieces: map[string]*sharedPiece{}, taken: taken, spare: firstSpare + 1}
	var all, kept []*standIn
	for _, p := range originals {
		s := &standIn{imitation: imitate(p), number: p.Number}
		for _, piece := range s.outline {
			f.piece(piece).uses++
		}
		all = append(all, s)
	}
	for _, s := range all {
		s.commands, _ = f.layOut(s)
	}
	slices.SortStableFunc(all, func(a, b *standIn) int { return len(a.commands) - len(b.commands) })
	for _, s := range all {
		if f.addOutline(s) {
			kept = append(kept, s)
		} else {
			f.Lost = append(f.Lost, s.number)
		}
	}
	f.addTouches(kept)
	for _, s := range kept {
		f.store(s)
		if len(s.touches) > 0 {
			f.Plain = append(f.Plain, s.number)
		}
	}
	slices.Sort(f.Lost)
	slices.Sort(f.Plain)
	slices.SortFunc(f.Pictures, func(a, b gac.Picture) int { return cmp.Compare(a.Number, b.Number) })
	return f.Result
}

func (f *fitter) piece(commands []gac.Command) *sharedPiece {
	var coded []byte
	for _, c := range commands {
		coded = append(append(coded, byte(c.Op)), c.Args[:]...)
	}
	key := string(coded)
	if f.pieces[key] == nil {
		f.pieces[key] = &sharedPiece{commands: commands}
	}
	return f.pieces[key]
}

// worthCalling reports whether a piece takes less memory as a picture of its own.
func (p *sharedPiece) worthCalling() bool {
	return len(p.commands) <= gac.MaxCommands && sizeOf(p.commands)+p.uses*callSize < p.uses*(sizeOf(p.commands)-recordSize)
}

// sizeOf returns the bytes of the records that hold some commands.
func sizeOf(commands []gac.Command) int {
	size := recordSize + (len(commands)-1)/partLength*(callSize+recordSize)
	for _, c := range commands {
		size += 1 + c.Op.Size()
	}
	return size
}

// layOut returns an outline's commands, and the shared pieces that it calls and that have yet to be stored.
func (f *fitter) layOut(s *standIn) (commands []gac.Command, missing []*sharedPiece) {
	for _, own := range s.outline {
		piece := f.piece(own)
		if !piece.worthCalling() {
			commands = append(commands, own...)
			continue
		}
		commands = append(commands, callTo(piece.number))
		if piece.number == 0 && !slices.Contains(missing, piece) {
			missing = append(missing, piece)
		}
	}
	return commands, missing
}

func callTo(number uint16) gac.Command {
	return command(gac.DrawCall, int(number&0xFF), int(number>>8))
}

func (f *fitter) addOutline(s *standIn) bool {
	commands, missing := f.layOut(s)
	size := sizeOf(commands)
	for _, piece := range missing {
		size += sizeOf(piece.commands)
	}
	if size > f.free || len(commands) > maxCommands {
		return false
	}
	f.free -= size
	for _, piece := range missing {
		piece.number = f.spareNumber()
		f.Pictures = append(f.Pictures, gac.Picture{Number: piece.number, Commands: piece.commands})
	}
	s.commands, _ = f.layOut(s)
	return true
}

// addTouches gives each picture one in turn.
func (f *fitter) addTouches(standIns []*standIn) {
	for added := true; added; {
		added = false
		for _, s := range standIns {
			if len(s.touches) == 0 {
				continue
			}
			longer := slices.Concat(s.commands, s.touches[0])
			if growth := sizeOf(longer) - sizeOf(s.commands); growth <= f.free && len(longer) <= maxCommands {
				s.commands, s.touches = longer, s.touches[1:]
				f.free -= growth
				added = true
			}
		}
	}
}

func (f *fitter) spareNumber() uint16 {
	f.spare--
	for f.spare == 0 || f.taken(f.spare) {
		f.spare--
	}
	return f.spare
}

func (f *fitter) store(s *standIn) {
	number, rest := s.number, s.commands
	for len(rest) > gac.MaxCommands {
		next := f.spareNumber()
		f.Pictures = append(f.Pictures, gac.Picture{Number: number, Commands: append(rest[:partLength:partLength], callTo(next))})
		number, rest = next, rest[partLength:]
	}
	f.Pictures = append(f.Pictures, gac.Picture{Number: number, Commands: rest})
}

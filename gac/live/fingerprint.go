package live

import (
	"hash/crc32"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/engine/original"
)

// The original is known by its interpreter: the opcodes, the parser and the turn loop. Strings, the font and the
// editor, which publishers changed or wrote over, all lie elsewhere.
const (
	blockSize = 32
	// maxChangedBlocks allows for the bytes that the engine changes itself, and for patches.
	maxChangedBlocks = len(blockSums) / 4
)

// blockSums holds the CRC-32 of each block of the interpreter.
var blockSums = [...]uint32{
	0x4530b381, 0x6f10ec88, 0x814ed1f1, 0x1fa75d05, 0x325d38e6, 0xc5f7e3da, 0xb6b91ef0, 0xb23012cf,
	0xce1d1cab, 0x3ce5f78e, 0xc2808fa0, 0x7de92985, 0x069d808a, 0xd9e70b28, 0xb5b77200, 0x76479bf0,
	0x8d1d7742, 0x64e230e8, 0x459ea5ca, 0xc3eec6dc, 0xdef1e04f, 0x926590ff, 0x866de466, 0x177c242f,
	0x0c6d67e3, 0xd6979bc2, 0x3172c812, 0x87bddaf9, 0xa077499c, 0x34ae2b80, 0xaee7e4f7, 0x5553ad9c,
	0x3a86d395, 0x22ba716b, 0x45f365b9, 0xb93e69b8, 0x7768e4d3, 0x0bd23d5e, 0x8c1a4761, 0xf07d877e,
	0x037b9467, 0xc5ce606e, 0x624d6f87, 0xeccb26b5, 0x749c0e95, 0x4ba21fb0, 0x0db925a8, 0x8ec4035a,
	0x135734c0, 0x841bd311, 0x88654854, 0x0584dba8, 0xfaf109ce, 0xaec95470, 0xf4e19b3f, 0xae0df499,
	0xfd4429b5, 0x74648dac, 0x33a2e56f, 0x970ce401, 0x6f28fa11, 0x97561b4a, 0x32c38e80, 0xe2bcf1bd,
	0x93f4775e, 0x2f92b8bc, 0x5c98e5db, 0x86af8d05, 0x6850f7f9, 0xc088649d, 0xac22f441, 0xe1b2bfec,
	0xc50aeb09, 0x117c0226, 0x7843bacd, 0xfb41db69, 0xfa5a5746,
}

func holdsOriginal(mem *gac.Memory) bool {
	changed := 0
	for i, sum := range blockSums {
		if crc32.ChecksumIEEE(mem[original.Interpreter+i*blockSize:][:blockSize]) != sum {
			changed++
		}
	}
	return changed <= maxChangedBlocks
}

package info

import "github.com/zxgac/zxgac/internal/load/media/dfs"

// DiscFile is one file on a disc.
type DiscFile struct {
	Name    string `json:"name"`
	Address uint16 `json:"address"`
	Bytes   int    `json:"bytes"`
}

func (r *Report) addDisc(disc *dfs.Disc) {
	r.Format = disc.Format
	for _, f := range disc.Files {
		r.Files = append(r.Files, DiscFile{f.Path(), f.Address, f.Length})
	}
}

func (p printer) files(files []DiscFile) {
	p.line("")
	p.line("%-12s %7s %6s", "File", "Address", "Bytes")
	for _, f := range files {
		p.line("%-12s    %04X %6d", f.Name, f.Address, f.Bytes)
	}
}

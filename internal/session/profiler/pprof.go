package profiler

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/google/pprof/profile"

	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/session/symbols"
	"github.com/zxgac/zxgac/roms"
)

// Output returns the counts so far, as a file for pprof.
func (p *Profiler) Output(table *symbols.Table, rom roms.Kind) media.Output {
	p.running.tStates += p.elapsed()
	b := builder{
		routines: p.routines(table, rom),
		profile: &profile.Profile{
			SampleType: []*profile.ValueType{{Type: "instructions", Unit: "count"}, {Type: "tstates", Unit: "count"}},
			// With HasFunctions, pprof does not look for an executable to take names from.
			Mapping: []*profile.Mapping{{ID: 1, Limit: memorySize, File: "Z80", HasFunctions: true}},
		},
	}
	inOrder := func(a, b place) int { return cmp.Or(cmp.Compare(a.address, b.address), cmp.Compare(a.path, b.path)) }
	for _, at := range slices.SortedFunc(maps.Keys(p.costs), inOrder) {
		c := p.costs[at]
		sample := &profile.Sample{Value: []int64{c.instructions, c.tStates}, Location: []*profile.Location{b.location(at.address)}}
		for by := at.path; by != 0; by = p.calls[by].path {
			sample.Location = append(sample.Location, b.location(p.calls[by].address))
		}
		b.profile.Sample = append(b.profile.Sample, sample)
	}
	return b.profile.Write
}

// routines gives each address the routine that it lies in. One starts wherever a call has led, and at each label
// that is not an inner one.
func (p *Profiler) routines(table *symbols.Table, rom roms.Kind) []*profile.Function {
	var engineLabels map[uint16]string
	if engine, err := live.Find(p.machine); err == nil {
		engineLabels = engine.Labels()
	}
	routines := make([]*profile.Function, memorySize)
	var current *profile.Function
	for i := range routines {
		address := uint16(i)
		name := table.NameAt(rom, address)
		if table.IsInner(name) && !p.entries[address] {
			name = ""
		}
		name = cmp.Or(name, engineLabels[address])
		if address < memmap.RAM {
			name = cmp.Or(name, symbols.StandardName(rom, address))
		}
		if name == "" && (p.entries[address] || address == 0 || address == memmap.RAM) {
			name = fmt.Sprintf("0x%04X", address)
		}
		if name != "" {
			current = &profile.Function{Name: name}
		}
		routines[i] = current
	}
	return routines
}

// builder adds each location and function to a profile once, when it is first needed.
type builder struct {
	profile   *profile.Profile
	routines  []*profile.Function
	locations [memorySize]*profile.Location
}

func (b *builder) location(address uint16) *profile.Location {
	if b.locations[address] != nil {
		return b.locations[address]
	}
	routine := b.routines[address]
	if routine.ID == 0 {
		b.profile.Function = append(b.profile.Function, routine)
		routine.ID = uint64(len(b.profile.Function))
	}
	b.locations[address] = &profile.Location{
		ID:      uint64(len(b.profile.Location) + 1),
		Mapping: b.profile.Mapping[0],
		Address: uint64(address),
		Line:    []profile.Line{{Function: routine}},
	}
	b.profile.Location = append(b.profile.Location, b.locations[address])
	return b.locations[address]
}

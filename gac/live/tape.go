package live

import (
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/sysvar"
	"github.com/zxgac/zxgac/tape"
)

// The engine builds the header that it wants in the line buffer, and the ROM reads the one that it finds after it.
const (
	wantedName  = trace.LineAddress + 1
	foundHeader = trace.LineAddress + 17
	anyName     = 0xFF
)

// useStore stands in for the tape.
func (g *Game) useStore(store trace.Store) {
	m := g.machine
	mem := m.Memory()
	name := strings.TrimRight(string(mem[wantedName:][:trace.MaxName]), " ")
	var err error
	if mem[sysvar.TAddr] == 0 {
		err = store.Save(name, g.State())
	} else {
		err = g.load(store, strings.TrimPrefix(name, string([]byte{anyName})))
	}
	if err == nil {
		m.Return()
		return
	}
	r := m.Registers()
	r.PC = g.layout.TapeError
	m.SetRegisters(r)
}

func (g *Game) load(store trace.Store, name string) error {
	state, err := store.Load(name)
	if err != nil {
		return err
	}
	const unused = 0x2020 // the spaces that SAVE finds in the buffer
	header := tape.Header{Type: tape.Code, Name: name, Length: gac.StateSize, Param1: gac.StateAddress, Param2: unused}
	mem := g.machine.Memory()
	payload, _ := header.Block().Payload()
	copy(mem[foundHeader:], payload)
	state.Write(mem)
	return nil
}

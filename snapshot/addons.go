package snapshot

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/internal/base/binread"
)

// maxAddOns is how many add-ons a snapshot's LeftOut names.
const maxAddOns = 16

// The add-ons that both .z80 and .szx files know.
const (
	interface1 = "an Interface 1"
	multiface  = "a Multiface"
)

// addOns collects what a file plugs into the machine that is not emulated.
type addOns struct {
	idle []string
	// inUse is the first without which the machine cannot go on, and offset is where the file says so.
	inUse  string
	offset int
}

func (a *addOns) add(name string, inUse bool, offset int) {
	switch {
	case inUse && a.inUse == "":
		a.inUse = name
		a.offset = offset
	case !inUse && len(a.idle) < maxAddOns && !slices.Contains(a.idle, name):
		a.idle = append(a.idle, name)
	}
}

// check names the idle add-ons in a snapshot, and refuses it if one is in use.
func (a *addOns) check(s *Snapshot) error {
	s.LeftOut = strings.Join(a.idle, ", ")
	if a.inUse == "" {
		return nil
	}
	return &UnsupportedError{
		Offset:  int64(a.offset),
		Reason:  fmt.Sprintf("the snapshot needs %s, which is not emulated", a.inUse),
		Machine: fmt.Sprintf("%v with %s", s.Model, a.inUse),
		Paged:   s,
	}
}

// szxPagers are the blocks of add-ons that take over the ROM or the picture, with the flag that says they have.
var szxPagers = map[string]struct {
	name   string
	flagAt int
	mask   byte
}{
	"B128":    {"a Beta 128 disk interface", 0, 0x04},
	"DIDE":    {"a DivIDE", 0, 0x02},
	"DMMC":    {"a DivMMC", 0, 0x02},
	"IF1\x00": {interface1, 0, 0x04},
	"LEC\x00": {"an LEC memory extension", 0, 0x01},
	"MFCE":    {multiface, 1, 0x01},
	"OPUS":    {"an Opus Discovery", 0, 0x01},
	"PLSD":    {"a +D disk interface", 0, 0x01},
	"PLTT":    {"a ULAplus palette", 0, 0x01},
	"SNET":    {"a Spectranet", 0, 0x01},
	"USPE":    {"a Currah MicroSpeech", 0, 0x01},
}

// szxPassive are the blocks of add-ons that do nothing until a program turns to them.
var szxPassive = map[string]string{
	"COVX":       "a Covox",
	"DRUM":       "a SpecDrum",
	"GS\x00\x00": "a General Sound",
	"SIDE":       "a simple IDE interface",
	"TAPE":       "the tape in its deck",
	"ZMMC":       "a ZXMMC",
}

// szxDependent are the blocks that mean nothing without another model, or an add-on that has a block of its own.
var szxDependent = []string{
	"+3\x00\x00", "ATRP", "BDSK", "CFRP", "DIRP", "DMRP", "DOCK", "DSK\x00", "GSRP", "LCRP", "MDRV", "ODSK", "PDSK",
	"SCLD", "SNEF", "SNER",
}

// readSZX takes note of a block that is not about the Spectrum itself.
func (a *addOns) readSZX(tag string, r *binread.Reader, offset int) {
	byteAt := func(at int) byte {
		r.Bytes(at)
		return r.Byte()
	}
	switch pager, isPager := szxPagers[tag]; {
	case isPager:
		flags := byteAt(pager.flagAt)
		if flags&pager.mask != 0 || !szxUnplugged(tag, flags) {
			a.add(pager.name, flags&pager.mask != 0, offset)
		}
	case tag == "ZXAT":
		const pageAt, noPage = 7, 0xFF
		a.add("a ZXATASP", byteAt(pageAt) != noPage, offset)
	case tag == "ZXCF":
		const controlAt, memoryOff = 2, 0x80
		a.add("a ZXCF", byteAt(controlAt)&memoryOff == 0, offset)
	case tag == "AMXM":
		if r.Byte() != 0 {
			a.add("a mouse", false, offset)
		}
	case szxPassive[tag] != "":
		a.add(szxPassive[tag], false, offset)
	case !slices.Contains(szxDependent, tag):
		a.add(fmt.Sprintf("the unknown block %+q", strings.TrimRight(tag, "\x00")), false, offset)
	}
}

// szxUnplugged reports a block that only says that its add-on is switched off.
func szxUnplugged(tag string, flags byte) bool {
	const if1Enabled, multifaceDisabled = 0x01, 0x10
	return tag == "IF1\x00" && flags&if1Enabled == 0 || tag == "MFCE" && flags&multifaceDisabled != 0
}

// readSZXJoystick takes note of the joysticks that have ports of their own, other than the Kempston.
func (a *addOns) readSZXJoystick(kind byte, offset int) {
	const fuller, timex1, timex2 = 1, 6, 7
	switch kind {
	case fuller:
		a.add("a Fuller joystick", false, offset)
	case timex1, timex2:
		a.add("a Timex joystick", false, offset)
	}
}

// readZ80Header takes note of the add-ons in the first header of a .z80, given the whole file.
func (a *addOns) readZ80Header(data []byte) {
	const flagsAt, samROM = 12, 0x10
	const optionsAt, doubleRate = 29, 0x08
	// In the flags, FF is an old way to write 1.
	if flags := data[flagsAt]; z80Version(data) == 1 && flags != 0xFF && flags&samROM != 0 {
		a.add("a SamRam", true, flagsAt)
	}
	if data[optionsAt]&doubleRate != 0 {
		a.add("a doubled interrupt rate", true, optionsAt)
	}
}

// readZ80Extra takes note of the add-ons in the second header of a .z80, given the whole file.
func (a *addOns) readZ80Extra(data []byte) {
	const if1PagedAt, mgtPagedAt, multifacePagedAt, paged = 36, 59, 60, 0xFF
	version2 := data[z80Header] == z80ExtraV2
	hardware := data[z80Hardware]
	// ZEsarUX sets this flag with no Interface 1, so it counts only with one.
	if hardware == 1 || version2 && hardware == 4 || !version2 && hardware == 5 {
		a.add(interface1, data[if1PagedAt] == paged, if1PagedAt)
	}
	if version2 {
		return
	}
	if hardware == 3 || hardware == 6 || data[mgtPagedAt] == paged {
		a.add("an M.G.T. disk interface (DISCiPLE or +D)", data[mgtPagedAt] == paged, mgtPagedAt)
	}
	if data[multifacePagedAt] == paged {
		a.add(multiface, true, multifacePagedAt)
	}
}

// readSLT takes note of the levels that follow the pages in an .slt file. A program asks the emulator for them.
func (a *addOns) readSLT(r *binread.Reader) {
	const endOfTable, level = 0, 1
	offset := r.Offset
	if string(r.Bytes(3)) != "SLT" {
		return
	}
	for kind := r.Word(); kind != endOfTable; kind = r.Word() {
		if kind == level {
			a.add("the level loader of an .slt file", true, offset)
		}
		r.Bytes(6) // the number and the length
	}
}

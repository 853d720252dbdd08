// Package info says what is in a file, in words or as JSON.
package info

import (
	"context"
	"encoding/json"
	"io"
	"math"
	"time"

	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/load/media/pok"
	"github.com/zxgac/zxgac/internal/load/media/rzx"
	"github.com/zxgac/zxgac/internal/load/position"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/tape"
	"github.com/zxgac/zxgac/ula"
)

// version is that of the JSON. Fields may be added without changing it.
const version = 1

// Report is what a file holds. Its JSON form is promised to scripts.
type Report struct {
	Info    int    `json:"info"`
	File    string `json:"file"`
	Kind    string `json:"kind"`
	Format  string `json:"format"`
	Version string `json:"version,omitempty"`

	Seconds   float64       `json:"seconds,omitempty"`
	Blocks    []Block       `json:"blocks,omitempty"`
	Files     []DiscFile    `json:"files,omitempty"`
	Snapshot  *Snapshot     `json:"snapshot,omitempty"`
	Recording *Recording    `json:"recording,omitempty"`
	Trainers  []pok.Trainer `json:"trainers,omitempty"`
	ROM       string        `json:"rom,omitempty"`

	// BASIC is filled only by AddBASIC.
	BASIC []Program `json:"basic,omitempty"`

	Parts []Part `json:"parts"`
	// Positions are saved games on a tape or a disc.
	Positions []position.Summary `json:"positions,omitempty"`
	// Notes says why the search for games may have missed one.
	Notes []string `json:"notes,omitempty"`
}

// Block is one block of a tape.
type Block struct {
	Number      int     `json:"number"`
	Kind        string  `json:"kind"`
	Description string  `json:"description"`
	Seconds     float64 `json:"seconds"`
	// Bytes counts the flag and checksum too.
	Bytes int `json:"bytes,omitempty"`
	// Flag and Intact are given for a block that the ROM can load.
	Flag   *uint8  `json:"flag,omitempty"`
	Intact *bool   `json:"checksum_ok,omitempty"`
	Header *Header `json:"header,omitempty"`
}

// Header is the ROM's header for a file on tape.
type Header struct {
	Type   string `json:"type"`
	Name   string `json:"name"`
	Length uint16 `json:"length"`
	Param1 uint16 `json:"param1"`
	Param2 uint16 `json:"param2"`
}

// Snapshot is the state of a machine, less its memory.
type Snapshot struct {
	Machine     string    `json:"machine"`
	Runnable    bool      `json:"runnable"`
	Registers   Registers `json:"registers"`
	Border      uint8     `json:"border"`
	TState      uint32    `json:"tstate"`
	Issue2      bool      `json:"issue2"`
	LateTimings bool      `json:"late_timings"`
	Kempston    bool      `json:"kempston"`
	// Devices names what else the file plugs in.
	Devices []string `json:"devices,omitempty"`
	// ROM says whose ROM came in the file, if one did.
	ROM string `json:"rom,omitempty"`
	// LeftOut names the idle add-ons that are not emulated.
	LeftOut string `json:"left_out,omitempty"`
}

// Registers is the part of the CPU's state that files hold.
type Registers struct {
	PC     uint16 `json:"pc"`
	SP     uint16 `json:"sp"`
	AF     uint16 `json:"af"`
	BC     uint16 `json:"bc"`
	DE     uint16 `json:"de"`
	HL     uint16 `json:"hl"`
	AltAF  uint16 `json:"af_alt"`
	AltBC  uint16 `json:"bc_alt"`
	AltDE  uint16 `json:"de_alt"`
	AltHL  uint16 `json:"hl_alt"`
	IX     uint16 `json:"ix"`
	IY     uint16 `json:"iy"`
	MemPtr uint16 `json:"memptr"`
	I      uint8  `json:"i"`
	R      uint8  `json:"r"`
	IM     uint8  `json:"im"`
	IFF1   bool   `json:"iff1"`
	IFF2   bool   `json:"iff2"`
	Halted bool   `json:"halted"`
}

// Recording sums up an RZX file.
type Recording struct {
	Creator  string `json:"creator"`
	Sessions int    `json:"sessions"`
	Frames   int    `json:"frames"`
}

// Describe examines a file. A 128K snapshot is described, though it cannot be run.
// A ROM is needed only to see what a tape's own loader loads.
func Describe(ctx context.Context, env load.Env, f *media.File) (*Report, error) {
	if f.Kind == media.OtherMachine && f.Unsupported.Paged == nil {
		return nil, f.WrongKind("a 48K snapshot")
	}
	r := &Report{Info: version, File: f.Name, Kind: f.Kind.String(), Format: f.Format, Trainers: f.Pokes, Parts: []Part{}}
	hasGame, err := r.addGames(ctx, env, f)
	switch {
	case err != nil:
		return nil, err
	case f.Kind == media.Tape:
		r.addTape(f.Tape)
	case f.Kind == media.Snapshot:
		_, r.Version = snapshot.Detect(f.Data)
		r.Snapshot = describeSnapshot(f.Snapshot)
	case f.Kind == media.OtherMachine:
		_, r.Version = snapshot.Detect(f.Data)
		r.Snapshot = describeSnapshot(f.Unsupported.Paged)
		r.Snapshot.Machine = f.Unsupported.Machine
		r.Snapshot.Runnable = false
	case f.Kind == media.Recording:
		r.addRecording(f.Recording)
	case f.Kind == media.Disc:
	case hasGame && f.IsText:
		r.Kind, r.Format = "source text", "ADV"
	case hasGame:
		r.Kind, r.Format = "database", "GAC"
	case f.Kind != media.Unknown:
	case roms.Identify(f.Data) != roms.Other, len(f.Data) == roms.Size && f.Ext == ".rom":
		r.Kind, r.Format, r.ROM = "ROM", "ROM", roms.Identify(f.Data).String()
	default:
		return nil, f.WrongKind("a Spectrum file or a GAC game")
	}
	return r, nil
}

func seconds(d time.Duration) float64 { return math.Round(d.Seconds()*1000) / 1000 }

func (r *Report) addTape(t *tape.Tape) {
	r.Seconds = seconds(t.Duration())
	for i, b := range t.Blocks {
		block := Block{Number: i + 1, Kind: b.Kind(), Description: b.String(), Seconds: seconds(b.Duration()), Bytes: len(b.Data())}
		if _, intact := b.Payload(); b.Standard() && block.Bytes > 0 {
			block.Flag, block.Intact = new(b.Data()[0]), &intact
		}
		if h, ok := b.Header(); ok {
			// Each byte of the name becomes the character with that number, so none is lost in JSON.
			name := make([]rune, len(h.Name))
			for i := range name {
				name[i] = rune(h.Name[i])
			}
			block.Header = &Header{[]string{"program", "numbers", "characters", "code"}[h.Type], string(name), h.Length, h.Param1, h.Param2}
		}
		r.Blocks = append(r.Blocks, block)
	}
}

func (r *Report) addRecording(recording *rzx.Recording) {
	r.Recording = &Recording{recording.Creator, len(recording.Sessions), recording.Frames()}
	r.Seconds = seconds(time.Duration(recording.Frames()) * (ula.FrameLength * time.Second / ula.ClockRate))
	if recording.Missing != nil {
		r.Notes = append(r.Notes, recording.Missing.Error())
	}
	if s := recording.Sessions[0].Snapshot; s != nil {
		r.Snapshot = describeSnapshot(s)
	}
}

func describeSnapshot(s *snapshot.Snapshot) *Snapshot {
	c := s.CPU
	rom := ""
	if s.ROM != nil {
		rom = roms.Identify(s.ROM[:]).String()
	}
	return &Snapshot{
		ROM: rom, LeftOut: s.LeftOut, Devices: devicesOf(s),
		Machine: s.Model.String(), Runnable: true, Border: s.Border, TState: s.TState,
		Issue2: s.Issue2, LateTimings: s.LateTimings, Kempston: s.Kempston,
		Registers: Registers{
			PC: c.PC, SP: c.SP, AF: c.AF, BC: c.BC, DE: c.DE, HL: c.HL, AltAF: c.AltAF, AltBC: c.AltBC, AltDE: c.AltDE, AltHL: c.AltHL,
			IX: c.IX, IY: c.IY, MemPtr: c.MemPtr, I: c.I, R: c.R, IM: c.IM, IFF1: c.IFF1, IFF2: c.IFF2, Halted: c.Halted,
		},
	}
}

// WriteJSON writes the report as one JSON object.
func (r *Report) WriteJSON(w io.Writer) error {
	data, err := json.MarshalIndent(r, "", "  ")
	if err == nil {
		_, err = io.WriteString(w, escapeControls(string(data))+"\n")
	}
	return err
}

func devicesOf(s *snapshot.Snapshot) []string {
	var names []string
	if s.KeyJoystick != snapshot.NoKeyJoystick {
		kinds := map[snapshot.KeyJoystick]string{snapshot.Sinclair1: "Sinclair 1", snapshot.Sinclair2: "Sinclair 2", snapshot.Cursor: "Cursor"}
		names = append(names, kinds[s.KeyJoystick]+" joystick")
	}
	if s.AY.Present {
		names = append(names, "AY sound chip")
	}
	if s.Printer {
		names = append(names, "ZX Printer")
	}
	return names
}

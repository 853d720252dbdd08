package regress

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
)

// maxShownFields is how many differences in the state a failure lists.
const maxShownFields = 12

// traceFile reads a trace as it goes, so that its length costs no memory.
type traceFile struct {
	*trace.Reader
	path string
	file *files.Reader
}

// openTrace returns nil, and no error, for a file that is not JSON.
func openTrace(path string) (*traceFile, error) {
	file, err := files.Open(disk.FS, path)
	if err != nil {
		return nil, err
	}
	var text io.Reader = file
	head, _ := file.Peek(512)
	// UTF-16, or CR alone between lines, must first be put right as a whole.
	if bytes.IndexByte(head, 0) >= 0 || bytes.Contains(head, []byte("\r{")) {
		var whole string
		whole, err = files.ReadText(disk.FS, path)
		text, head = strings.NewReader(whole), []byte(whole[:min(len(whole), len(head))])
	}
	if err != nil || !bytes.HasPrefix(bytes.TrimLeft(head, "\uFEFF \t\r\n"), []byte("{")) {
		file.Close()
		return nil, err
	}
	reader, err := trace.NewReader(text)
	if err != nil {
		file.Close()
		return nil, files.Named(path, err)
	}
	return &traceFile{reader, path, file}, nil
}

// replay calls visit with each recorded turn and a function that plays it, until visit says to stop.
func replay(ctx context.Context, path string, visit func(f *traceFile, turn int, want *trace.Record, play turnFunc) (more bool, err error)) error {
	f, err := openTrace(path)
	if f == nil {
		return cmp.Or(err, fmt.Errorf("%s: not a trace", path))
	}
	defer f.file.Close()
	var store replayStore
	for turn := 0; ctx.Err() == nil; turn++ {
		want, err := f.Read()
		switch {
		case errors.Is(err, io.EOF) && turn > 0:
			return nil
		case errors.Is(err, io.EOF):
			return fmt.Errorf("%s: the trace has no records", path)
		case err != nil:
			return files.Named(path, err)
		}
		store.recorded = want.Loaded
		more, err := visit(f, turn, &want, func(p player) (trace.Record, error) {
			if turn == 0 {
				p.SetStore(&store)
				return p.Restart(f.Seed)
			}
			return p.Input(want.Input)
		})
		if err != nil {
			return fmt.Errorf("%s:%d: %w", path, f.Line(), err)
		} else if !more {
			return nil
		}
	}
	return ctx.Err()
}

// replayStore gives a LOAD what the replay has saved, or else what the trace says that it was given.
type replayStore struct {
	trace.MemoryStore
	recorded *gac.State
}

func (s *replayStore) Load(name string) (gac.State, error) {
	state, err := s.MemoryStore.Load(name)
	if err != nil && s.recorded != nil {
		return *s.recorded, nil
	}
	return state, err
}

type turnFunc func(player) (trace.Record, error)

func (w *worker) seatFor(ctx context.Context, path string, h trace.Header) (*seat, error) {
	ref := w.override(refIn(path, h))
	if ref.Path == "" && !h.Demo {
		return nil, fmt.Errorf("%s: the header names no game: give --game", path)
	}
	s, err := w.sit(ctx, ref)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

// runTrace replays a trace up to the first turn that differs.
func (w *worker) runTrace(ctx context.Context, h trace.Header, result *Result) {
	s, err := w.seatFor(ctx, result.File, h)
	if err != nil {
		result.Err = err
		return
	}
	result.Err = replay(ctx, result.File, func(f *traceFile, turn int, want *trace.Record, play turnFunc) (bool, error) {
		result.Turns = turn
		if w.alone && w.options.Progress != nil {
			w.options.Progress(f.file.Progress())
		}
		got, err := play(s)
		if d := (*Disagreement)(nil); errors.As(err, &d) {
			result.fail(f.Line(), s.game.turnName(turn, want)+": "+d.Lines()[0], d.Lines()[1:]...)
			return false, nil
		} else if err != nil {
			return false, err
		}
		s.covered.add(&got)
		if matches(want, &got) {
			return true, nil
		}
		found, err := investigate(ctx, s.game, result.File, turn)
		result.Culprit = found.culprit
		result.fail(f.Line(), s.game.turnName(turn, want)+": the game differs from the trace", append(s.game.differences(want, &got), found.lines...)...)
		return false, err
	})
}

func (g *Game) turnName(turn int, r *trace.Record) string {
	if turn == 0 {
		return "at the start"
	}
	return fmt.Sprintf("turn %d, %q", turn, g.Charmap.Decode(r.Input))
}

func sameEnd(want, got *trace.Record) bool {
	return want.End == got.End && (want.Reason == "" || strings.EqualFold(string(want.Reason), string(got.Reason)))
}

// samePicture trusts only a trace that has the optional fields to say that no picture was drawn.
func samePicture(want, got *trace.Record) bool {
	return want.Fired == nil || want.Picture == got.Picture
}

func matches(want, got *trace.Record) bool {
	return sameEnd(want, got) && (want.End == trace.EndHang ||
		squeeze(want.Text) == squeeze(got.Text) && samePicture(want, got) && differing(tracedFields, &want.State, &got.State) == nil)
}

// differences puts into words how a turn differs from its record.
func (g *Game) differences(want, got *trace.Record) (lines []string) {
	change := func(what string, was, now any) {
		lines = append(lines, fmt.Sprintf("%s: was %v, now %v", what, was, now))
	}
	if !sameEnd(want, got) {
		change("end", spellEnd(want), spellEnd(got))
	}
	if want.End == trace.EndHang || got.End == trace.EndHang {
		return lines
	}
	if squeeze(want.Text) != squeeze(got.Text) {
		lines = append(lines, "text: "+g.Charmap.Decode(diffWords(want.Text, got.Text).marked))
	}
	if !samePicture(want, got) {
		change("picture", want.Picture, got.Picture)
	}
	fields := differing(tracedFields, &want.State, &got.State)
	for _, f := range fields[:min(len(fields), maxShownFields)] {
		name := f.name
		if f.ref != gac.RefNone {
			name = g.label(f.ref, int(f.number))
		}
		change(name, f.spell(&want.State), f.spell(&got.State))
	}
	if len(fields) > maxShownFields {
		lines = append(lines, fmt.Sprintf("and %d more", len(fields)-maxShownFields))
	}
	return lines
}

// errUnchanged stops a rewrite that would change nothing that is compared.
var errUnchanged = errors.New("unchanged")

// updateTrace records a trace's input afresh, if any turn differs. It returns a note of what it did, or "".
func (w *worker) updateTrace(ctx context.Context, path string, h trace.Header) (note string, err error) {
	s, err := w.seatFor(ctx, path, h)
	if err != nil {
		return "", err
	}
	var changed, dropped int
	var last trace.Record
	err = disk.WriteFunc(path, func(out io.Writer) error {
		writer, err := trace.NewWriter(out, h)
		if err != nil {
			return err
		}
		err = replay(ctx, path, func(f *traceFile, turn int, want *trace.Record, play turnFunc) (bool, error) {
			if f.file.Packed {
				return false, errors.New("a trace inside an archive cannot be updated")
			}
			if turn > 0 && !last.End.Waiting() {
				dropped++
				return true, nil
			}
			got, err := playRecording(s, play, writer, f.HasSteps())
			if err != nil {
				return false, err
			}
			changed += int(truth(!matches(want, &got)))
			last, got.Loaded = got, want.Loaded
			return true, writer.Write(got)
		})
		if err == nil && changed == 0 {
			return errUnchanged
		}
		return err
	})
	if d := (*Disagreement)(nil); errors.Is(err, errUnchanged) || errors.As(err, &d) {
		return "", nil
	}
	if note = fmt.Sprintf("%s: %s changed", path, plaintext.Count(changed, "turn")); dropped > 0 {
		note += fmt.Sprintf("; the game now stops early, so the last %s went", plaintext.Count(dropped, "turn"))
	}
	if broken(&last) {
		note += "; it now ends badly: " + spellStop(&last)
	}
	if named := refIn(path, h); refKey(w.override(named)) != refKey(named) {
		note += "; its header is as it was, so replay it with the same flags"
	}
	return note, err
}

// playRecording plays a turn, and if asked gives its instructions to a writer.
func playRecording(s *seat, play turnFunc, writer *trace.Writer, steps bool) (trace.Record, error) {
	if engine, ok := s.player.(trace.Engine); ok && steps {
		engine.Observe(writer.Step)
		defer engine.Observe(nil)
	}
	record, err := play(s)
	if pair, ok := s.player.(*lockstep); ok && steps {
		for _, step := range pair.a.steps {
			writer.Step(step.Step)
		}
	}
	return record, err
}

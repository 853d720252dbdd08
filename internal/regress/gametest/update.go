package gametest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"strings"

	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/regress"
	"github.com/zxgac/zxgac/internal/regress/lockstep"
)

var errPiped = errors.New("a pipe cannot be updated: name the file itself")

// update rewrites the files that no longer describe their games. It returns a note on each, and a result for each
// that could not be rewritten. Whatever else is wrong shows when the tests are then run.
func (l *gameCache) update(ctx context.Context, jobs []job) (notes []string, failed []Result) {
	type change struct {
		edits map[int]string
		note  string
		err   error
	}
	changes := make([]change, len(jobs))
	l.each(ctx, len(jobs), func(w *worker, i int) {
		j, c := &jobs[i], &changes[i]
		if j.header == nil {
			c.edits = map[int]string{}
			w.run(ctx, j, c.edits)
		} else if result := w.run(ctx, j, nil); result.Err == nil && result.Failure != nil {
			c.note, c.err = w.updateTrace(ctx, j.file, *j.header)
		}
	})
	for i := 0; i < len(jobs) && ctx.Err() == nil; i++ {
		path, c := jobs[i].file, changes[i]
		for ; i+1 < len(jobs) && jobs[i+1].file == path; i++ {
			maps.Copy(c.edits, changes[i+1].edits)
		}
		if len(c.edits) > 0 {
			c.note = fmt.Sprintf("%s: %s changed", path, plaintext.Count(len(c.edits), "check"))
			c.err = l.options.Files.editLines(path, c.edits)
		}
		if c.err != nil {
			failed = append(failed, Result{File: path, Name: "--update", Err: c.err})
		} else if c.note != "" {
			notes = append(notes, c.note)
		}
	}
	return notes, failed
}

// editLines replaces some lines of a text file, and keeps their indentation and comments. The file becomes UTF-8,
// with a byte order mark and CRLF if it had them.
func (f Files) editLines(path string, edits map[int]string) error {
	if files.IsStream(f.FS, path) {
		return files.Named(path, errPiped)
	}
	file, err := files.Open(f.FS, path)
	if err != nil {
		return err
	}
	raw, err := files.ReadAll(file)
	file.Close()
	if err == nil && file.Packed {
		err = fmt.Errorf("a test inside an archive cannot be updated")
	}
	var text string
	if err == nil {
		text, err = plaintext.Decode(raw)
	}
	if err != nil {
		return files.Named(path, err)
	}
	lines := strings.Split(text, "\n")
	for i, old := range lines {
		if edit, ok := edits[i+1]; ok {
			code, comment := cutComment(old)
			lines[i] = code[:len(code)-len(strings.TrimLeft(code, " \t"))] + edit + comment
		}
	}
	lineEnd := "\n"
	if bytes.Contains(raw, []byte("\r")) {
		lineEnd = "\r\n"
	}
	text = strings.Join(lines, lineEnd)
	if bytes.HasPrefix(raw, []byte("\uFEFF")) {
		text = "\uFEFF" + text
	}
	return f.Rewrite(path, media.Bytes([]byte(text)))
}

// errUnchanged stops a rewrite that would change nothing that is compared.
var errUnchanged = errors.New("unchanged")

// updateTrace records a trace's input afresh, if any turn differs. It returns a note of what it did, or "".
func (w *worker) updateTrace(ctx context.Context, path string, h trace.Header) (note string, err error) {
	if files.IsStream(w.options.Files.FS, path) {
		return "", files.Named(path, errPiped)
	}
	s, err := w.engineForTrace(ctx, path, h)
	if err != nil {
		return "", err
	}
	var changed, dropped int
	var last trace.Record
	err = w.options.Files.Rewrite(path, func(out io.Writer) error {
		writer, err := trace.NewWriter(out, h)
		if err != nil {
			return err
		}
		f, err := mustOpenTrace(w.options.Files.FS, path)
		if err != nil {
			return err
		}
		defer f.file.Close()
		err = replay(ctx, f.Reader, path, func(turn int, want *trace.Record, play turnFunc) (bool, error) {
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
			changed += int(regress.Truth(!matches(want, &got)))
			last, got.Loaded = got, want.Loaded
			return true, writer.Write(got)
		})
		if err == nil && changed == 0 {
			return errUnchanged
		}
		return err
	})
	if d := (*lockstep.Disagreement)(nil); errors.Is(err, errUnchanged) || errors.As(err, &d) {
		return "", nil
	}
	note = fmt.Sprintf("%s: %s changed", path, plaintext.Count(changed, "turn"))
	if dropped > 0 {
		note += fmt.Sprintf("; the game now stops early, so the last %s went", plaintext.Count(dropped, "turn"))
	}
	if broken(&last) {
		note += "; it now ends badly: " + spellStop(s.game, &last)
	}
	if named := w.options.Files.refIn(path, h); w.refKey(w.override(named)) != w.refKey(named) {
		note += "; its header is as it was, so replay it with the same flags"
	}
	return note, err
}

// playRecording plays a turn, and if asked gives its instructions to a writer.
func playRecording(s *gameEngine, play turnFunc, writer *trace.Writer, steps bool) (trace.Record, error) {
	if engine, ok := s.testEngine.(trace.Engine); ok && steps {
		engine.Observe(writer.Step)
		defer engine.Observe(nil)
	}
	record, err := play(s)
	if pair, ok := s.testEngine.(*lockstep.Pair); ok && steps {
		pair.Steps(writer.Step)
	}
	return record, err
}

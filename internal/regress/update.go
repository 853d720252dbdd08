package regress

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"strings"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
)

// update rewrites the files that no longer describe their games. It returns a note on each, and a result for each
// that could not be rewritten. Whatever else is wrong shows when the tests are then run.
func (l *library) update(ctx context.Context, jobs []job) (notes []string, failed []Result) {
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
			c.note, c.err = fmt.Sprintf("%s: %s changed", path, plaintext.Count(len(c.edits), "check")), editLines(path, c.edits)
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
func editLines(path string, edits map[int]string) error {
	file, err := files.Open(disk.FS, path)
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
	if text = strings.Join(lines, lineEnd); bytes.HasPrefix(raw, []byte("\uFEFF")) {
		text = "\uFEFF" + text
	}
	return disk.Write(path, []byte(text))
}

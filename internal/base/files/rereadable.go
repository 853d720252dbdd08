package files

import (
	"bytes"
	"io/fs"
	"sync"
)

// IsStream reports a pipe, a device or a file that is already open. It can be read only once, and belongs to no folder.
func IsStream(fsys fs.FS, path string) bool {
	info, err := Stat(fsys, path)
	return err == nil && !info.IsDir() && (!info.Mode().IsRegular() || IsDescriptor(path))
}

// Rereadable returns a file system in which a stream can be read more than once, because it is kept in memory.
func Rereadable(fsys fs.FS) fs.FS { return &rereadable{fsys: fsys, streams: map[string]keptStream{}} }

type rereadable struct {
	fsys    fs.FS
	mutex   sync.Mutex
	streams map[string]keptStream
}

type keptStream struct {
	data []byte
	info fs.FileInfo
	err  error
}

func (r *rereadable) Stat(path string) (fs.FileInfo, error) { return Stat(r.fsys, path) }

func (r *rereadable) Open(path string) (fs.File, error) {
	if !IsStream(r.fsys, path) {
		f, _, err := openFile(r.fsys, path)
		return f, err
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	kept, known := r.streams[path]
	if !known {
		kept = r.keep(path)
		r.streams[path] = kept
	}
	return memoryFile{bytes.NewReader(kept.data), kept.info}, kept.err
}

func (r *rereadable) keep(path string) (kept keptStream) {
	f, err := r.fsys.Open(path)
	if err != nil {
		return keptStream{err: err}
	}
	defer func() { _ = f.Close() }()
	if kept.info, kept.err = f.Stat(); kept.err == nil {
		kept.data, kept.err = ReadAll(f)
	}
	return kept
}

type memoryFile struct {
	*bytes.Reader
	info fs.FileInfo
}

func (f memoryFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (memoryFile) Close() error                 { return nil }

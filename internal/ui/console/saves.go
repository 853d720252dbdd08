package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/load/position"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/tape"
)

const (
	tapExt  = ".tap"
	unnamed = "position"
	// maxSearchedTape is the largest tape that is opened just to see what positions it holds.
	maxSearchedTape = 1 << 20
)

// saves keeps positions as tapes that a Spectrum can load, one to a file.
type saves struct {
	ctx    context.Context
	folder string
	// supplied are the positions on the game's own disc.
	supplied []position.Position
	// latest is the file saved last.
	latest string
	// tapeError is why the game was given a tape error, and last is what came of its SAVE or LOAD.
	tapeError error
	last      transfer
}

var _ trace.Store = (*saves)(nil)

func (s *saves) Save(name string, state gac.State) error {
	s.tapeError = s.write(s.path(name), name, state)
	s.last = transfer{Failed: s.tapeError != nil}
	return s.tapeError
}

func (s *saves) Load(name string) (state gac.State, err error) {
	state, _, s.tapeError = s.search(name)
	s.last = transfer{Failed: s.tapeError != nil}
	if s.tapeError == nil {
		s.last.Loaded = state[:]
	}
	return state, s.tapeError
}

// path returns the file for a name. A game can ask for any name at all, and none leads out of the folder.
func (s *saves) path(name string) string {
	var file strings.Builder
	for i, c := range []byte(cmp.Or(name, unnamed)) {
		alphanumeric := c <= unicode.MaxASCII && (unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c)))
		plain := alphanumeric || i > 0 && strings.ContainsRune(" _-", rune(c))
		// Windows keeps some names for devices.
		if plain && (i > 0 || filepath.IsLocal(cmp.Or(name, unnamed)+tapExt)) {
			file.WriteByte(c)
		} else {
			fmt.Fprintf(&file, "%%%02X", c)
		}
	}
	return filepath.Join(s.folder, file.String()+tapExt)
}

func isTapeName(name string) bool { return files.Ext(name) == tapExt || files.Ext(name) == ".tzx" }

// saveAs saves under a name that a person gave: one that a Spectrum could have, or a .tap file.
func (s *saves) saveAs(name string, state gac.State) (path string, err error) {
	path = s.path(name)
	if files.Ext(name) == tapExt {
		path = s.inFolder(name)
		name = strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
		name, err = trace.Keys(trace.EndName, name)
		if err != nil {
			name = unnamed
		}
	} else if keys, err := trace.Keys(trace.EndName, name); err != nil || keys != name {
		return "", fmt.Errorf("a position's name is up to %d Spectrum characters, or a file that ends in .tap", trace.MaxName)
	}
	return path, s.write(path, name, state)
}

func (s *saves) inFolder(file string) string {
	if filepath.Base(file) != file {
		return file
	}
	return filepath.Join(s.folder, file)
}

func (s *saves) write(path, name string, state gac.State) error {
	if info, err := disk.FS.Stat(path); err == nil && info.Size() > 0 {
		if t, err := host.OpenTape(s.ctx, path); err != nil || len(t.Blocks) != 2 || len(positionsOn(t)) != 1 {
			return files.Named(path, errors.New("it holds something other than a position, so it has been left alone"))
		}
	}
	if err := os.MkdirAll(disk.Spelling(filepath.Dir(path)), 0o777); err != nil {
		return files.Named(filepath.Dir(path), err)
	}
	err := disk.Rewrite(path, media.TapeOutput(path, position.Tape(name, state)))
	if err == nil {
		s.latest = path
	}
	return err
}

func positionsOn(t *tape.Tape) []position.Position {
	sound, _ := position.OnTape(t)
	return sound
}

// read returns the last position on a tape that a function accepts.
func (s *saves) read(path string, wanted func(name string) bool) (gac.State, error) {
	t, err := host.OpenTape(s.ctx, path)
	if err != nil {
		return gac.State{}, err
	}
	for _, p := range slices.Backward(positionsOn(t)) {
		if wanted(p.Name) {
			return p.State, nil
		}
	}
	return gac.State{}, files.Named(path, errors.New("it holds no sound saved position"))
}

func anyName(string) bool { return true }

// find is search for a name that a person gave, which may be a tape's.
func (s *saves) find(name string) (state gac.State, path string, err error) {
	if !isTapeName(name) {
		return s.search(name)
	}
	path = s.inFolder(name)
	if !exists(path) {
		path = name
	}
	state, err = s.read(path, anyName)
	return state, path, err
}

func exists(path string) bool {
	_, err := disk.FS.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// search looks in the name's own file, on the game's disc, and then on every tape in the folder, newest first and in
// any letter case.
func (s *saves) search(name string) (state gac.State, path string, err error) {
	path = s.latest
	if name != "" {
		path = s.path(name)
	}
	if exists(path) {
		state, err = s.read(path, anyName)
		return state, path, err
	}
	if p, ok := position.Named(s.supplied, name); ok && name != "" {
		return p.State, p.Label() + " on the disc", nil
	}
	for _, path := range s.tapes() {
		if state, err := s.read(path, func(found string) bool { return name == "" || strings.EqualFold(found, name) }); err == nil {
			return state, path, nil
		}
	}
	if name != "" {
		name = fmt.Sprintf(" named %q", name)
	}
	return state, "", fmt.Errorf("there is no saved position%s in the folder %s", name, filepath.Clean(s.folder))
}

// tapes lists the folder's small tapes, newest first.
func (s *saves) tapes() []string {
	entries, _ := os.ReadDir(filepath.Clean(s.folder)) // a missing folder holds nothing
	var paths []string
	changed := map[string]time.Time{}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && isTapeName(entry.Name()) && info.Mode().IsRegular() && info.Size() <= maxSearchedTape {
			path := filepath.Join(s.folder, entry.Name())
			paths = append(paths, path)
			changed[path] = info.ModTime()
		}
	}
	slices.SortStableFunc(paths, func(a, b string) int { return changed[b].Compare(changed[a]) })
	return paths
}

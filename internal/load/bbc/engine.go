package bbc

import (
	"bytes"
	"encoding/binary"
	"regexp"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/load/media/dfs"
)

const (
	// startOffset is where an engine's file holds the start room, between one routine's RTS and the next one's JSR.
	startOffset = 0x8C
	opRTS       = 0x60
	opJSR       = 0x20
	// largestEngine tells an engine from the editor, which holds one too.
	largestEngine = 0x2000
)

// engine is what a game needs from the machine code that played it.
type engine struct {
	file  dfs.File
	start uint16
	// database and pictures are the files that it loads, or nil if the disc has none of that name.
	database, pictures *dfs.File
}

// fileNames finds the names of the drawing code, the database and the pictures. An engine for text alone has one name.
var fileNames = regexp.MustCompile(`LOAD [ -~]+\r+([ -~]+)\r+([ -~]+)\r|([ -~]+)\r`)

// readEngine returns nil for a file that is no engine.
func readEngine(file dfs.File, all []dfs.File) *engine {
	code := file.Data
	if len(code) <= startOffset+2 || len(code) > largestEngine ||
		code[startOffset-1] != opRTS || code[startOffset+2] != opJSR || !bytes.Contains(code, []byte(gac.Signature)) {
		return nil
	}
	e := &engine{file: file, start: binary.LittleEndian.Uint16(code[startOffset:])}
	for _, match := range fileNames.FindAllSubmatch(code, -1) {
		if match[1] != nil {
			e.database, e.pictures = e.find(string(match[1]), all), e.find(string(match[2]), all)
			break
		}
		if e.database == nil {
			e.database = e.find(string(match[3]), all)
		}
	}
	if e.pictures == e.database {
		e.pictures = nil
	}
	return e
}

// find looks a name up. A loader may have chosen any directory, so the engine's own is only preferred.
func (e *engine) find(name string, all []dfs.File) *dfs.File {
	const anyDirectory = ""
	name = strings.TrimSpace(name)
	drives := []int{e.file.Drive}
	if len(name) > 3 && name[0] == ':' {
		drives, name = []int{int(name[1] - '0'), e.file.Drive}, name[3:]
	}
	directories := []string{string(e.file.Directory), "$", anyDirectory}
	if len(name) > 2 && name[1] == '.' {
		directories, name = []string{name[:1]}, name[2:]
	}
	for _, drive := range drives {
		for _, directory := range directories {
			i := slices.IndexFunc(all, func(f dfs.File) bool {
				return f.Drive == drive && strings.EqualFold(f.Name, name) &&
					(directory == anyDirectory || strings.EqualFold(string(f.Directory), directory))
			})
			if i >= 0 {
				return &all[i]
			}
		}
	}
	return nil
}

func (e *engine) startsIn(db *gac.Database) bool { return db.Room(int(e.start)) != nil }

func (e *engine) loadsAsDatabase(file dfs.File) bool {
	return e.database != nil && e.database.Path() == file.Path()
}

package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/zxgac/zxgac/internal/base/files"
)

var errInput = errors.New("the output would replace the input; choose another name")

// used holds the files of this process.
var used = usage{inputs: map[string]bool{}, outputs: map[string]reservation{}}

// usage keeps inputs and outputs apart.
type usage struct {
	mutex sync.Mutex
	// inputs holds full paths. They are looked up afresh at each write, since an editor may have replaced the file.
	inputs map[string]bool
	// streams are inputs that were open when the program began.
	streams []fs.FileInfo
	// outputs holds what is reserved and not yet written, by [identity].
	outputs map[string]reservation
}

type reservation struct {
	purpose string
	// old is the file that will be replaced, or nil.
	old fs.FileInfo
}

// GuardInput makes an input of a file that is already open, such as standard input.
func GuardInput(f *os.File) {
	info, err := f.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return
	}
	used.mutex.Lock()
	defer used.mutex.Unlock()
	used.streams = append(used.streams, info)
}

// Guard makes an input of a file that is named as one, though it may be read late or not at all.
func Guard(path string) {
	file, _ := files.SplitMember(FS, path)
	_ = used.read(Spelling(file)) // if it is reserved, reading it or writing it will say so
}

// Reserved reports whether a file is reserved and not yet written.
func Reserved(path string) bool { return used.mayRewrite(Spelling(path)) != nil }

// Reserve announces an output, so that a command fails before it does its work. It refuses a path that cannot be
// written, an input, and a file that is reserved for another purpose, such as "--trace". Until the file is written or
// released, [FS] refuses to open it. An empty path is an output that is not wanted.
func Reserve(path, purpose string) error {
	if path == "" {
		return nil
	}
	return files.Named(path, reserve(Spelling(path), purpose))
}

func reserve(path, purpose string) error {
	old, err := examine(path)
	if err != nil {
		return err
	}
	if err := used.mayReplace(old); err != nil || isStream(path, old) {
		return err
	}
	if err := probe(path); err != nil {
		return err
	}
	key := identity(path)
	used.mutex.Lock()
	defer used.mutex.Unlock()
	if other, taken := used.outputs[key]; taken && other.purpose != purpose {
		return fmt.Errorf("%s and %s would both write it; choose another name", other.purpose, purpose)
	}
	used.outputs[key] = reservation{purpose, old}
	return nil
}

// Release ends the reservation of a file that will not be written after all.
func Release(path string) {
	key := identity(Spelling(path))
	used.mutex.Lock()
	defer used.mutex.Unlock()
	delete(used.outputs, key)
}

// read notes an input, and refuses one that is reserved.
func (u *usage) read(path string) error {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return nil
	}
	u.mutex.Lock()
	defer u.mutex.Unlock()
	if err == nil {
		u.inputs[fullPath(path)] = true
	}
	if len(u.outputs) == 0 {
		return nil
	}
	if _, reserved := u.outputs[identity(path)]; reserved {
		return errInput
	}
	for _, output := range u.outputs {
		if os.SameFile(output.old, info) {
			return errInput
		}
	}
	return nil
}

// mayReplace refuses a file that is an input, by any name. old is nil if there is no file.
func (u *usage) mayReplace(old fs.FileInfo) error {
	if old == nil || !old.Mode().IsRegular() {
		return nil
	}
	u.mutex.Lock()
	defer u.mutex.Unlock()
	for _, stream := range u.streams {
		if os.SameFile(old, stream) {
			return errInput
		}
	}
	for path := range u.inputs {
		if info, err := os.Stat(path); err == nil && os.SameFile(old, info) {
			return errInput
		}
	}
	return nil
}

// mayRewrite refuses a file that is reserved.
func (u *usage) mayRewrite(path string) error {
	key := identity(path)
	u.mutex.Lock()
	defer u.mutex.Unlock()
	if other, taken := u.outputs[key]; taken {
		return fmt.Errorf("%s would write it too; choose another name", other.purpose)
	}
	return nil
}

// identity is the same for all the paths of a file, whether or not it exists yet.
func identity(path string) string {
	dir, name := filepath.Split(fullPath(followLinks(path)))
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	path = filepath.Join(dir, name)
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		// Their usual file systems ignore letter case.
		return strings.ToLower(norm.NFC.String(path))
	}
	return path
}

// fullPath is [Absolute], except that it leaves ".." alone where that may follow a link.
func fullPath(path string) string {
	if runtime.GOOS == "windows" {
		return Absolute(path)
	}
	if dir, err := os.Getwd(); err == nil && !filepath.IsAbs(path) {
		return dir + "/" + path
	}
	return path
}

// Same reports whether two paths lead to one ordinary file.
func Same(a, b string) bool {
	infoA, errA := FS.Stat(a)
	infoB, errB := FS.Stat(b)
	return errA == nil && errB == nil && infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
}

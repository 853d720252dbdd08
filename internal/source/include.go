package source

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// read refuses a device or a pipe, on which a source could make the compiler wait for ever.
func (c *compiler) read(path string) ([]byte, error) {
	if info, err := files.Stat(c.fsys, path); err == nil && !info.Mode().IsRegular() {
		return nil, files.Named(path, errors.New("not a plain file"))
	}
	return files.Read(c.fsys, path)
}

func (c *compiler) readText(path string) (string, error) {
	data, err := c.read(path)
	if err != nil {
		return "", err
	}
	text, err := plaintext.Decode(data)
	return text, files.Named(path, err)
}

// isAbsent reports whether an error says that there is no such file. A source in an archive has no folder to hold one.
func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// explainMissing names the file that a source from Windows or macOS means, where letter case matters.
func (c *compiler) explainMissing(path string, err error) error {
	if c.fsys == nil || !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for dir := filepath.Dir(path); dir != path; path, dir = dir, filepath.Dir(dir) {
		entries, unreadable := fs.ReadDir(c.fsys, dir)
		for _, entry := range entries {
			if name := filepath.Base(path); entry.Name() != name && strings.EqualFold(entry.Name(), name) {
				return fmt.Errorf("%w: letter case matters here, so write %s", err, plaintext.Printable(entry.Name()))
			}
		}
		if unreadable == nil {
			break
		}
	}
	return err
}

// addFile parses a file, and adds its statements and those that it includes.
func (c *compiler) addFile(name, text string, from game.Pos) {
	c.size += len(text)
	if c.size > MaxSource {
		c.errorAt(from, "the source is larger than the limit of %d MB", MaxSource>>20)
		return
	}
	c.beyondASCII = c.beyondASCII || !isPlain(text)
	c.including = append(c.including, filepath.Clean(name))
	file := syntax.Parse(name, text, c.errorLimit)
	c.index.addFile(file)
	c.report(file.Errors...)
	for _, warning := range file.Warnings {
		c.warnAt(warning.Pos, "%s", warning.Message)
	}
	outer := c.openFeatures
	for _, parsed := range file.Statements {
		switch {
		case c.enoughErrors():
		case parsed.Keyword == "include":
			c.include(c.after(parsed.Head))
		case parsed.Keyword == "version":
			c.after(parsed.Head).version()
		case parsed.Keyword == "feature":
			c.beginFeature(c.after(parsed.Head), outer)
		default:
			c.statements = append(c.statements, &statement{Statement: parsed, features: c.openFeatures})
		}
	}
	c.openFeatures = outer
	c.including = c.including[:len(c.including)-1]
}

func (c *cursor) version() {
	if v := c.number("the version", 1, 0xFFFF); c.finish() && v > languageVersion {
		c.fail(c.last, "this source needs version %d of the language, and this zxgac knows version %d", v, languageVersion)
	}
}

// pathIn returns the file that a text names, which is relative to the one that holds the text.
func pathIn(t syntax.Token) string {
	path := filepath.FromSlash(strings.ReplaceAll(t.Text, `\`, "/"))
	// A source that comes down a pipe has no folder, so its files are in the current one.
	if !filepath.IsAbs(path) && !files.IsDescriptor(t.File()) {
		path = filepath.Join(filepath.Dir(t.File()), path)
	}
	return path
}

// path reads the name of a file at the end of a line, and notes it in Game.Files.
func (c *cursor) path() (string, bool) {
	path := c.pathWithOptions()
	return path, c.finish()
}

// pathWithOptions is path for a name that more words may follow.
func (c *cursor) pathWithOptions() string {
	if c.peek().Kind != syntax.Text {
		c.expected("a file's name in quotes", c.peek())
	}
	t := c.next()
	path := pathIn(t)
	if len(c.game.Files) > maxIncludes {
		c.fail(t, "a source may use at most %d files", maxIncludes)
	}
	if !c.failed {
		c.game.Files = append(c.game.Files, path)
		c.index.addLink(t, path)
	}
	return path
}

// include reads a file once, however often it is asked for.
func (c *compiler) include(args *cursor) {
	path, ok := args.path()
	if !ok {
		return
	}
	earlier := c.game.Files[:len(c.game.Files)-1]
	switch {
	case slices.Contains(c.including, filepath.Clean(path)):
		args.fail(args.last, "%s includes itself", plaintext.Printable(path))
	case !c.patching && slices.Contains(earlier, path):
		c.game.Files = earlier
	default:
		if text, err := c.readText(path); err != nil {
			args.fail(args.last, "%v", c.explainMissing(path, err))
			c.unread = append(c.unread, args.last.Pos())
		} else {
			c.addFile(path, text, args.last.Pos())
		}
	}
}

package source

import (
	"crypto/sha256"
	"errors"
	"image"
	"slices"
	"time"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/picture/raster"
)

// digest is the start of the SHA-256 of a file.
type digest [8]byte

func digestOf(data []byte) digest {
	sum := sha256.Sum256(data)
	return digest(sum[:])
}

// saving is one saving of a file.
type saving struct {
	path           string
	size, modified int64
}

var digests memo[saving, digest]

// imageFile is a file that is read only if what was made of it has not been remembered.
type imageFile struct {
	path   string
	digest digest
	data   []byte
}

func (c *compiler) openImage(path string) (*imageFile, error) {
	// A file system may keep times to two seconds, so a file newer than that can change and keep its time.
	const settled = 2 * time.Second
	var key saving
	if info, err := files.Stat(c.fsys, path); err == nil && !info.ModTime().IsZero() && time.Since(info.ModTime()) > settled {
		key = saving{path, info.Size(), info.ModTime().UnixNano()}
	}
	if known, ok := digests.get(key); ok {
		return &imageFile{path: path, digest: known}, nil
	}
	data, err := c.read(path)
	if err != nil {
		return nil, c.explainMissing(path, err)
	}
	file := &imageFile{path, digestOf(data), data}
	if key != (saving{}) {
		digests.put(key, file.digest)
	}
	return file, nil
}

func (c *compiler) load(file *imageFile) (err error) {
	if file.data == nil {
		file.data, err = c.read(file.path)
		file.digest = digestOf(file.data)
	}
	return err
}

// conversion is the way in which a screen or a font is made.
type conversion struct {
	keyword string
	raster.Options
}

var conversions memo[recipe[conversion], outcome[[]byte]]

// bytesOrImage reads a file that has the Spectrum's own bytes, of a given size, or an image to convert to them.
func (c *cursor) bytesOrImage(path string, size int, how conversion, convert func(image.Image) ([]byte, error)) []byte {
	at := c.last
	if !c.finish() {
		return nil
	}
	file, err := c.openImage(path)
	var data []byte
	if err == nil {
		data, err = made(c.compiler, &conversions, file, how, func(data []byte) ([]byte, error) {
			if !raster.Is(data) && len(data) != size {
				return nil, wrongSize(len(data))
			}
			img, err := raster.Decode(data)
			switch {
			case err == nil:
				return convert(img)
			case len(data) == size:
				return data, nil
			}
			return nil, err
		})
	}
	if wrong, ok := errors.AsType[wrongSize](err); ok {
		c.fail(at, "%s has %d bytes, and a %s has %d, or is a PNG, GIF or JPEG image", plaintext.Printable(path), int(wrong), how.keyword, size)
	} else if err != nil {
		c.fail(at, "%v", err)
	}
	return slices.Clone(data)
}

type wrongSize int

func (wrongSize) Error() string { return "the size is wrong" }

// screenFile reads what follows the keyword in: screen "title.png" dither crop.
func (c *cursor) screenFile() []byte {
	path := c.pathWithOptions()
	at := c.last
	how := conversion{keyword: "screen"}
	for c.more() {
		switch t := c.next(); {
		case t.Is("dither"):
			how.Dither = true
		case t.Is("crop"):
			how.Crop = true
		default:
			c.expected("dither, crop or the end of the line", t, "dither", "crop")
		}
	}
	c.last = at
	return c.bytesOrImage(path, game.ScreenSize, how, func(img image.Image) ([]byte, error) {
		return raster.Screen(img, how.Options)[:], nil
	})
}

func (c *compiler) font(s *statement) {
	args := c.after(s.Head)
	path, _ := args.path()
	c.game.Font = args.bytesOrImage(path, game.FontSize, conversion{keyword: "font"}, raster.Font)
}

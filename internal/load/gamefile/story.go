package gamefile

import (
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/engine/zcode"
	"github.com/zxgac/zxgac/internal/load/media"
)

const (
	storyExt = ".z5"
	blorbExt = ".zblorb"
)

// IsStory reports a name that asks for a Z-machine story, bare or in a Blorb.
func IsStory(path string) bool {
	ext := files.Ext(path)
	return ext == storyExt || ext == blorbExt
}

// Story makes the game into a Z-machine story, which is in a Blorb if the name's extension says so.
func (g *Game) Story(name string, options zcode.Options) (media.Output, error) {
	story, err := zcode.Build(g.Game, options)
	if err != nil {
		return nil, files.Named(g.Name, err)
	}
	if files.Ext(name) != blorbExt {
		return media.Bytes(story), nil
	}
	blorb, err := zcode.Blorb(story, g.Game, g.ShownTitle())
	return media.Bytes(blorb), files.Named(g.Name, err)
}

package controller

import (
	"errors"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/session/recording"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

// liveRecording is an RZX recording that is being made.
type liveRecording struct {
	*recording.Recorder
	of *instance
}

func (c *Controller) toggleRecording() {
	if c.recording != nil {
		c.stopRecording()
		return
	}
	c.recording = &liveRecording{recording.Start(c.current.machine), c.current}
	c.say("Recording. Shift+F10 stops, and writes an .rzx file in " + disk.Absolute(c.options.Saves))
}

// watchRecording stops a recording that is full, or whose machine has been replaced.
func (c *Controller) watchRecording() {
	if r := c.recording; r != nil && (r.of != c.current || r.Full() != nil) {
		c.stopRecording()
	}
}

func (c *Controller) stopRecording() {
	path, err := c.finishRecording()
	if path != "" {
		c.post("recording", Notice{Text: "Recording written to " + disk.Absolute(path)}, errorLasts)
	}
	c.withdraw("news")
	c.report(err)
}

// finishRecording writes any recording that is being made, and returns its path. A full one has a path and an error.
func (c *Controller) finishRecording() (string, error) {
	r := c.recording
	if r == nil {
		return "", nil
	}
	c.recording = nil
	data := r.Finish()
	path, err := c.writeUnused(r.of.fileName(), recording.Extension, func(path string) error { return disk.Write(path, data) })
	return path, errors.Join(err, r.Full())
}

// recordingButtons returns the bar's button that shows a recording and stops it, if one is being made.
func (c *Controller) recordingButtons() []tabpage.Button {
	if c.recording == nil {
		return nil
	}
	return []tabpage.Button{{Label: "Recording", On: true, Do: c.toggleRecording}}
}

package script

import (
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/session/recording"
)

// writeRecording writes the run's recording. One that reached a limit is written too, and is then an error.
func (j Job) writeRecording(recorder *recording.Recorder) error {
	if err := disk.Write(j.RZX, recorder.Finish()); err != nil {
		return err
	}
	return files.Named(j.RZX, recorder.Full())
}

package controller_test

import (
	"image"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/zxgac/zxgac/internal/ui/window/controller"
	"github.com/zxgac/zxgac/internal/ui/window/controllertest"
	"github.com/zxgac/zxgac/internal/ui/window/view"
	"github.com/zxgac/zxgac/ula"
)

// BenchmarkFrame plays with each tab on show, a command every three seconds, and does all that the window does
// short of the graphics card: emulation, video, sound, rewind, the session, and painting the panel.
func BenchmarkFrame(b *testing.B) {
	for name, start := range map[string]func(*testing.B) *controllertest.User{"demo": playDemo, "original": playOriginal} {
		for tab := controller.Story; tab <= controller.Tape; tab++ {
			b.Run(name+"/"+tab.String(), func(b *testing.B) {
				u := start(b)
				u.Select(tab)
				commands := strings.Fields("n look e s i w")
				v, pixels := view.New(u.Controller), make([]byte, 4*ula.Width*ula.Height)
				var shown uint64
				for frame := 0; b.Loop(); frame++ {
					if frame%150 == 0 {
						u.Type(commands[frame/150%len(commands)] + "\n")
					}
					u.Now = u.Now.Add(controller.FrameTime)
					u.Update(u.Now)
					u.Frame()
					v.Paint(image.Pt(1380, 752), 1)
					if picture, revision := u.Picture(); revision != shown {
						view.Colour(pixels, picture)
						shown = revision
					}
				}
				b.ReportMetric(100*float64(b.Elapsed())/float64(b.N)/float64(controller.FrameTime), "%-of-frame")
			})
		}
	}
}

func playDemo(b *testing.B) *controllertest.User {
	return controllertest.Start(b, controllertest.Options(b, ""))
}

func playOriginal(b *testing.B) *controllertest.User {
	return controllertest.Start(b, controllertest.CorpusOptions(b, "gac/necris-dome.sna"))
}

// scribbling adds 1 to a byte in each 256 bytes of memory, over and over, which is the worst case for rewind.
var scribbling = []byte{
	0x21, 0x80, 0x40, // LD HL,4080
	0x34,       // INC (HL)
	0x24,       // INC H
	0x20, 0xfc, // JR NZ,the INC (HL)
	0x18, 0xf7, // JR the start
}

// BenchmarkRewindMinute measures how much the heap grows in a minute of play.
func BenchmarkRewindMinute(b *testing.B) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / 1e6
	}
	for name, start := range map[string]func(*testing.B) *controllertest.User{
		"demo": playDemo, "worst": func(b *testing.B) *controllertest.User { return running(b, scribbling...) },
	} {
		b.Run(name, func(b *testing.B) {
			var most float64
			for b.Loop() {
				u := start(b)
				before := heap()
				for range 20 {
					u.Type("look\n")
					u.Idle(3 * time.Second)
				}
				most = max(most, heap()-before)
				u.Quit()
			}
			b.ReportMetric(most, "MB/minute")
		})
	}
}

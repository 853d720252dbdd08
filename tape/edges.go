package tape

import "math"

// channelChoices is how many times a second the channel to listen to is reconsidered.
const channelChoices = 10

// channelPicker listens to the loudest channel. Mixing would cancel channels that are out of phase,
// and add the hiss of an empty one.
type channelPicker struct {
	format   wavFormat
	channels [][]float32
	loudness []float32
	chosen   int
}

func newChannelPicker(f wavFormat) *channelPicker {
	p := &channelPicker{format: f, loudness: make([]float32, f.channels)}
	for range f.channels {
		p.channels = append(p.channels, make([]float32, f.rate/channelChoices))
	}
	return p
}

func (p *channelPicker) pick(raw []byte) []float32 {
	frames := len(raw) / (p.format.width * p.format.channels)
	for i, samples := range p.channels {
		p.format.decode(samples[:frames], raw, i)
		if len(p.channels) > 1 {
			p.loudness[i] = p.loudness[i]*0.9 + variance(samples[:frames])
		}
	}
	for i, loudness := range p.loudness {
		// A switch in mid-block could add an edge, so another channel must be clearly louder.
		if loudness > 4*p.loudness[p.chosen] {
			p.chosen = i
		}
	}
	return p.channels[p.chosen][:frames]
}

func variance(samples []float32) float32 {
	var sum, squares float32
	for _, v := range samples {
		sum, squares = sum+v, squares+v*v
	}
	n := float32(max(1, len(samples)))
	return max(0, squares/n-sum*sum/(n*n))
}

const (
	// hissCutoff is the frequency, in Hz, above which there is only hiss: the fastest loaders stay under it.
	hissCutoff = 9000
	// humCutoff is the frequency below which there is only hum and drift.
	humCutoff = 150
	// fadeCutoff sets how fast the threshold follows the volume down.
	fadeCutoff = 8
	// hysteresis is the share of the mean volume that the signal must reach to make an edge.
	hysteresis = 0.4
	// squelch is the share of the recent top volume below which there is only the hiss between blocks.
	squelch = 0.12
	// memory is how many seconds it takes to forget most of that top volume.
	memory = 30
	// quietest is the least swing that makes an edge: 70 dB below full scale.
	quietest = 0.0003
)

// edgeDetector does the work of the EAR socket: a band-pass filter, then a Schmitt trigger whose
// threshold follows the volume.
type edgeDetector struct {
	rec                 *recorder
	hiss, hum, fade     float32
	smooth, mid, volume float32
	top                 float32
	started             bool
	high                bool
	run                 uint64
}

func newEdgeDetector(d *decoder, rate int) *edgeDetector {
	weight := func(cutoff float64) float32 { return float32(1 - math.Exp(-2*math.Pi*cutoff/float64(rate))) }
	return &edgeDetector{
		rec:  newRecorder(d, rate, false),
		hiss: weight(hissCutoff),
		hum:  weight(humCutoff),
		fade: weight(fadeCutoff),
	}
}

func (e *edgeDetector) feed(samples []float32) error {
	if !e.started && len(samples) > 0 {
		e.started, e.high = true, samples[0] > 0
		e.rec.high, e.smooth = e.high, samples[0]
	}
	// tiny keeps the filters out of denormal numbers, which are very slow, during silence.
	const tiny = 1e-9
	smooth := e.smooth
	mid := e.mid
	volume := e.volume
	e.top = max(e.top*(1-1.0/(memory*channelChoices)), volume)
	floor := max(e.top*squelch, quietest)
	for _, v := range samples {
		smooth += (v + tiny - smooth) * e.hiss
		mid += (smooth - mid) * e.hum
		swing := smooth - mid
		size := math.Float32frombits(math.Float32bits(swing) &^ (1 << 31))
		volume += (size + tiny - volume) * e.fade
		if (swing > 0) != e.high && size > volume*hysteresis && size > floor {
			if err := e.rec.pulse(e.run); err != nil {
				return err
			}
			e.high, e.run = !e.high, 0
		}
		e.run++
	}
	e.smooth = smooth
	e.mid = mid
	e.volume = volume
	return nil
}

func (e *edgeDetector) finish() error {
	if e.run > 0 {
		if err := e.rec.pulse(e.run); err != nil {
			return err
		}
	}
	return e.rec.flush()
}

package regress

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// InParallel does jobs 0 to n-1 in order of starting, on all cores. Each goroutine gets its own function from
// newWorker, and takes no more jobs once any has returned false.
func InParallel(n int, newWorker func() func(job int) bool) {
	var next atomic.Int64
	var stop atomic.Bool
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			work := newWorker()
			for !stop.Load() {
				job := int(next.Add(1)) - 1
				if job >= n {
					return
				}
				if !work(job) {
					stop.Store(true)
				}
			}
		})
	}
	workers.Wait()
}

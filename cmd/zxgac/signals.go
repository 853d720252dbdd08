package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// untilStopped returns a context that ends on Ctrl-C, SIGTERM or SIGHUP. Windows has no SIGHUP or SIGPIPE, and sends
// SIGTERM when its console is closed.
func untilStopped() (context.Context, context.CancelFunc) {
	// With this a write to a closed pipe fails, and does not kill the program.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	ctx, stop := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		<-signals
		stop()
		// A second Ctrl-C ends the program at once. A second SIGHUP does not, as a closing terminal may send two.
		signal.Reset(os.Interrupt, syscall.SIGTERM)
	}()
	return ctx, stop
}

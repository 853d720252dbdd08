//go:build nowindow

package window

import (
	"context"
	"fmt"

	"github.com/zxgac/zxgac/internal/ui/window/controller"
)

// Available says why no window can be opened.
func Available() error {
	return fmt.Errorf("%w: this zxgac was built without its window", ErrNoDisplay)
}

// Run fails, as Available does.
func Run(context.Context, controller.Options) (keptIn string, err error) { return "", Available() }

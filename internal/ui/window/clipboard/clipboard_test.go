//go:build linux

package clipboard

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachAnswerOfTheClipboardsProgram(t *testing.T) {
	for _, program := range []string{"yes", "sleep"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("%s is not installed", program)
		}
	}
	for name, c := range map[string]struct{ script, text, err string }{
		"text":     {script: "printf 'get lamp'", text: "get lamp"},
		"empty":    {script: "echo 'Error: target STRING not available' >&2; exit 1"},
		"broken":   {script: "exit 3", err: "xclip: exit status 3"},
		"endless":  {script: "exec yes", err: "too much text"},
		"no reply": {script: "exec sleep 60", err: "does not answer"},
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			require.NoError(t, os.WriteFile(filepath.Join(folder, "xclip"), []byte("#!/bin/sh\n"+c.script), 0o700))
			t.Setenv("PATH", folder+":"+os.Getenv("PATH"))
			t.Setenv("WAYLAND_DISPLAY", "")
			ctx := t.Context()
			if name == "no reply" {
				var cancel context.CancelFunc
				ctx, cancel = context.WithTimeout(ctx, 100*time.Millisecond)
				defer cancel()
			}
			text, err := Read(ctx)
			assert.Equal(t, c.text, text)
			if c.err == "" {
				assert.NoError(t, err)
			} else {
				assert.ErrorContains(t, err, c.err)
			}
		})
	}
}

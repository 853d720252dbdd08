package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/testing/corpus"
)

// BenchmarkSolveBesideRelease solves the same games with this program and with the one that ZXGAC_RELEASE names, which
// is to be built from commit 2e9fd5d. The games are those that the release wins within a minute of processor time.
func BenchmarkSolveBesideRelease(b *testing.B) {
	release := os.Getenv("ZXGAC_RELEASE")
	if release == "" {
		b.Skip("set ZXGAC_RELEASE to a program built from commit 2e9fd5d")
	}
	sources := []string{filepath.Join(corpus.Root(b), "examples", "sign-of-four", "sign-of-four.adv")}
	for name := range strings.FieldsSeq(`gac/advinman.gac gac/ransom.gac gac/necris-dome.sna gac/chantie.gac
		bbc/bungle.ssd bbc/cloak.ssd bbc/crystal.ssd bbc/devil.ssd bbc/gobal.ssd bbc/jail.ssd bbc/jailbreak.ssd bbc/party.ssd
		bbc/ransom.ssd bbc/time-balls.ssd bbc/tythy.ssd bbc/underground.ssd`) {
		sources = append(sources, corpus.Path(b, name))
	}
	database := filepath.Join(b.TempDir(), "game.gac") // the release reads no discs
	programs := [2]string{release, "zxgac"}
	for b.Loop() {
		var cpu [2]time.Duration
		var commands [2]int
		for _, source := range sources {
			measure(b, "", "build", source, "-o", database)
			for i, program := range programs {
				cmd := exec.Command(program, "solve", database, "--rom=builtin")
				script, err := cmd.Output()
				require.NoError(b, err, "%s on %s", program, source)
				cpu[i] += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
				commands[i] += strings.Count(string(script), "\n")
			}
		}
		b.ReportMetric(cpu[0].Seconds(), "release-cpu-s")
		b.ReportMetric(cpu[1].Seconds(), "cpu-s")
		b.ReportMetric(cpu[0].Seconds()/cpu[1].Seconds(), "times-faster")
		b.ReportMetric(float64(commands[0]), "release-commands")
		b.ReportMetric(float64(commands[1]), "commands")
	}
}

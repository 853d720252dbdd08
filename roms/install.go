package roms

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/zxgac/zxgac/internal/files"
)

const (
	// SinclairURL is a copy of Sinclair's ROM in the SkoolKit repository.
	SinclairURL = "https://raw.githubusercontent.com/skoolkid/skoolkit/760eeaa012926b4220ea5a370a2bdf99ba098eb0/skoolkit/resources/48.rom"
	// Credit is the acknowledgement that Amstrad asks of those who pass Sinclair's ROM on.
	Credit = "Amstrad have kindly given their permission for the redistribution of their copyrighted material but retain that copyright."

	fetchTimeout = 30 * time.Second
)

// Add copies a ROM into the user's Folder, and returns the copy.
func Add(path string) (ROM, error) {
	rom, err := Load(path)
	if err != nil {
		return ROM{}, err
	}
	return install(rom)
}

// Fetch downloads Sinclair's ROM from an address such as SinclairURL and installs it, if its hash is right.
// Nothing else in the project uses the network.
func Fetch(ctx context.Context, address string) (ROM, error) {
	data, err := download(ctx, address)
	if err == nil && Identify(data) != Sinclair {
		err = fmt.Errorf("the download is not Sinclair's ROM (its SHA-1 is %s, not %s), so nothing was installed", hash(data), sinclairSHA1)
	}
	if err != nil {
		return ROM{}, files.Named(address, err)
	}
	return install(ROM{Data: (*[Size]byte)(data), Kind: Sinclair})
}

func download(ctx context.Context, address string) ([]byte, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, fetchTimeout, fmt.Errorf("no answer in %v", fetchTimeout))
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	var response *http.Response
	if err == nil {
		response, err = http.DefaultClient.Do(request)
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return nil, wrapped.Err // the caller gives the address
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	return io.ReadAll(io.LimitReader(response.Body, Size+1))
}

// install never replaces a different ROM: any but Sinclair's is named by its hash.
func install(rom ROM) (ROM, error) {
	folder, err := Folder()
	if err != nil {
		return ROM{}, err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return ROM{}, files.Named(folder, err)
	}
	rom.Path = filepath.Join(folder, "48.rom")
	if old, err := Load(rom.Path); rom.Kind != Sinclair || err == nil && old.Kind != Sinclair {
		rom.Path = filepath.Join(folder, "48-"+rom.SHA1()[:8]+".rom")
	}
	return rom, files.Write(rom.Path, rom.Data[:])
}

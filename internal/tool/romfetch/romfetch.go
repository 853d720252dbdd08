// Package romfetch downloads Sinclair's ROM.
package romfetch

import (
	"context"
	"crypto/sha1"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/roms"
)

const (
	// SinclairURL is a copy of Sinclair's ROM in the SkoolKit repository.
	SinclairURL = "https://raw.githubusercontent.com/skoolkid/skoolkit/760eeaa012926b4220ea5a370a2bdf99ba098eb0/skoolkit/resources/48.rom"
	// Credit is the acknowledgement that Amstrad asks of those who pass Sinclair's ROM on.
	Credit = "Amstrad have kindly given their permission for the redistribution of their copyrighted material but retain that copyright."

	fetchTimeout = 30 * time.Second
)

// Fetch downloads Sinclair's ROM from an address such as SinclairURL and checks its hash.
// Nothing else in the project uses the network.
func Fetch(ctx context.Context, address string) (roms.ROM, error) {
	data, err := download(ctx, address)
	if err == nil && roms.Identify(data) != roms.Sinclair {
		err = fmt.Errorf("the download is not Sinclair's ROM (its SHA-1 is %x), so nothing was installed", sha1.Sum(data))
	}
	if err != nil {
		return roms.ROM{}, files.Named(address, err)
	}
	return roms.ROM{Data: (*[roms.Size]byte)(data), Kind: roms.Sinclair}, nil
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
	return io.ReadAll(io.LimitReader(response.Body, roms.Size+1))
}

// Package lsp serves the Language Server Protocol for source text and test files. Package workspace has the answers;
// this one carries the messages and converts positions.
package lsp

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/tool/workspace"
)

// ErrNoShutdown says that the editor asked for an exit with no shutdown first, which the protocol counts as a failure.
var ErrNoShutdown = errors.New("the editor sent exit without shutdown")

// Options is what a server may use.
type Options struct {
	// Env is only read.
	Env     load.Env
	Version string
	// Log takes a line for each failure that no request can be answered with.
	Log io.Writer
}

type server struct {
	Options
	out jsonrpc2.Stream
	// workspace is nil until the editor has sent initialize.
	workspace  *workspace.Workspace
	withImages bool
	shutDown   bool

	// documents are kept under the paths by which their games know them.
	documents map[string]*document
	// diagnostics are those last published. stale says that something has changed since.
	diagnostics map[string][]workspace.Diagnostic
	stale       bool
}

// Serve answers the messages from in, until the editor says exit, in ends or ctx does.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &server{Options: options, out: jsonrpc2.NewStream(writeOnly{out}), documents: map[string]*document{}}
	bodies := readAhead(ctx, in)
	for {
		var body []byte
		select {
		case <-ctx.Done():
			return ctx.Err()
		case next, more := <-bodies:
			if !more {
				return s.publish(ctx)
			}
			body = next
		}
		done, err := s.receive(ctx, body)
		// Keystrokes that arrive faster than they are checked share one check.
		if err == nil && !done && len(bodies) == 0 {
			err = s.publish(ctx)
		}
		if err != nil || done {
			return err
		}
	}
}

func readAhead(ctx context.Context, in io.Reader) <-chan []byte {
	const queued = 16
	bodies := make(chan []byte, queued)
	go func() {
		defer close(bodies)
		for scanner := frames(in); scanner.Scan(); {
			select {
			case bodies <- bytes.Clone(scanner.Bytes()):
			case <-ctx.Done():
				return
			}
		}
	}()
	return bodies
}

// writeOnly lets the library frame what is written.
type writeOnly struct{ io.Writer }

func (writeOnly) Read([]byte) (int, error) { return 0, io.EOF }
func (writeOnly) Close() error             { return nil }

// receive acts on one message. Its error means that the editor cannot be reached, or has asked for a failure.
func (s *server) receive(ctx context.Context, body []byte) (done bool, err error) {
	message, err := jsonrpc2.DecodeMessage(body)
	if err != nil {
		return false, s.send(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, err))
	}
	request, isRequest := message.(jsonrpc2.RequestMessage)
	if !isRequest {
		return false, nil // The server asks nothing, so no answer is awaited.
	}
	if request.Method() != protocol.MethodTextDocumentDidChange {
		if err := s.publish(ctx); err != nil {
			return false, err
		}
	}
	if request.Method() == protocol.MethodExit {
		if !s.shutDown {
			return true, ErrNoShutdown
		}
		return true, nil
	}
	var result []byte
	failure := s.guard(func() (err error) {
		result, err = s.dispatch(ctx, request.Method(), request.Params())
		return err
	})
	if call, isCall := request.(*jsonrpc2.Call); isCall {
		return false, s.send(ctx, jsonrpc2.NewResponse(call.ID(), result, failure))
	}
	if failure != nil && !errors.Is(failure, jsonrpc2.ErrMethodNotFound) {
		fmt.Fprintf(s.Log, "zxgac: %.60q: %v\n", request.Method(), failure)
	}
	return false, nil
}

func (s *server) dispatch(ctx context.Context, method string, params []byte) ([]byte, error) {
	handle := handlers[method]
	switch {
	case s.workspace == nil && method != protocol.MethodInitialize:
		return nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.ErrorCodesServerNotInitialized), "initialize must come first")
	case s.shutDown:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has been shut down")
	case handle == nil:
		return nil, jsonrpc2.ErrMethodNotFound
	}
	return handle(ctx, s, params)
}

// guard turns a panic into an error, so that one failure does not end the author's session.
func (s *server) guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(s.Log, "zxgac: panic: %v\n%s", cause, debug.Stack())
			err = jsonrpc2.Errorf(jsonrpc2.InternalError, "a fault in zxgac: %v", cause)
		}
	}()
	return work()
}

func (s *server) send(ctx context.Context, message jsonrpc2.Message) error {
	_, err := s.out.Write(ctx, message)
	return err
}

type handler func(ctx context.Context, s *server, params []byte) ([]byte, error)

// typed makes a handler of a method that takes and gives the protocol's own types.
func typed[Params, Result any](method func(*server, context.Context, *Params) (Result, error)) handler {
	return func(ctx context.Context, s *server, raw []byte) ([]byte, error) {
		var params Params
		if len(raw) > 0 {
			if err := protocol.Unmarshal(raw, &params); err != nil {
				return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
			}
		}
		result, err := method(s, ctx, &params)
		if err != nil {
			return nil, err
		}
		return protocol.Marshal(result)
	}
}

// none is the parameters or the result of a method that has none.
type none = *struct{}

var handlers = map[string]handler{
	protocol.MethodInitialize:                     typed((*server).initialize),
	protocol.MethodShutdown:                       typed((*server).shutdown),
	protocol.MethodTextDocumentDidOpen:            typed((*server).didOpen),
	protocol.MethodTextDocumentDidChange:          typed((*server).didChange),
	protocol.MethodTextDocumentDidClose:           typed((*server).didClose),
	protocol.MethodTextDocumentDidSave:            typed((*server).diskChanged),
	protocol.MethodWorkspaceDidChangeWatchedFiles: typed((*server).diskChanged),
	protocol.MethodTextDocumentCodeAction:         typed((*server).codeAction),
	protocol.MethodTextDocumentCompletion:         typed((*server).completion),
	protocol.MethodTextDocumentHover:              typed((*server).hover),
	protocol.MethodTextDocumentDefinition:         typed((*server).definition),
	protocol.MethodTextDocumentReferences:         typed((*server).references),
	protocol.MethodTextDocumentDocumentSymbol:     typed((*server).documentSymbol),
	protocol.MethodTextDocumentFoldingRange:       typed((*server).foldingRange),
	protocol.MethodTextDocumentPrepareRename:      typed((*server).prepareRename),
	protocol.MethodTextDocumentRename:             typed((*server).rename),
	"zxgac/mainFile":                              typed((*server).mainFile),
}

// initializeParams is the part of the protocol's that the server uses. Editors differ too much in the rest to be held to it.
type initializeParams struct {
	RootURI          uri.URI                    `json:"rootUri"`
	WorkspaceFolders []protocol.WorkspaceFolder `json:"workspaceFolders"`
	Options          protocol.LSPAny            `json:"initializationOptions"`
}

func (s *server) initialize(_ context.Context, params *initializeParams) (*protocol.InitializeResult, error) {
	if s.workspace != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has already been initialized")
	}
	var folders []string
	for _, folder := range append(params.WorkspaceFolders, protocol.WorkspaceFolder{URI: params.RootURI}) {
		if isFile(folder.URI) {
			folders = append(folders, pathOf(folder.URI))
		}
	}
	settings := struct {
		Images bool `json:"images"`
	}{Images: true}
	if bytes.HasPrefix(params.Options, []byte("{")) {
		if err := protocol.Unmarshal(params.Options, &settings); err != nil {
			return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, "initializationOptions: "+err.Error())
		}
	}
	s.withImages = settings.Images
	s.workspace = workspace.New(s.Env, folders, disk.Same)
	yes := protocol.Boolean(true)
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "zxgac", Version: protocol.NewOptional(s.Version)},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true),
				Change:    new(protocol.TextDocumentSyncKindIncremental),
				Save:      yes,
			},
			CompletionProvider:     &protocol.CompletionOptions{TriggerCharacters: []string{"."}},
			CodeActionProvider:     yes,
			HoverProvider:          yes,
			DefinitionProvider:     yes,
			ReferencesProvider:     yes,
			DocumentSymbolProvider: yes,
			FoldingRangeProvider:   yes,
			RenameProvider:         &protocol.RenameOptions{PrepareProvider: new(true)},
		},
	}, nil
}

func (s *server) shutdown(context.Context, *protocol.LSPAny) (none, error) {
	s.shutDown = true
	return nil, nil
}

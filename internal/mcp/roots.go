//nolint:staticcheck // Roots are deprecated, but the only way to learn a client's project.
package mcp

import (
	"errors"
	"fmt"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"go.lsp.dev/uri"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/workspace"
)

const rootsInput = "roots"

// errAskForRoots has the call repeated with the client's roots.
var errAskForRoots = errors.New("the client's roots are needed")

func askForRoots() *sdk.CallToolResult {
	return &sdk.CallToolResult{InputRequests: sdk.InputRequestMap{rootsInput: &sdk.ListRootsParams{}}}
}

// engineFor falls back on the client's first root that is a project, as some
// clients start their servers in the home folder or at the top of the disk.
func (s *server) engineFor(request *sdk.CallToolRequest) (*engine.Engine, error) {
	e, err := s.Engine("")
	if !errors.Is(err, workspace.ErrNoProject) {
		return e, err
	}
	listed, answered := request.Params.InputResponses[rootsInput].(*sdk.ListRootsResult)
	if client := request.ClientCapabilities(); !answered && client != nil && client.RootsV2 != nil {
		return nil, errAskForRoots
	}
	for at := 0; answered && at < len(listed.Roots); at++ {
		if address, bad := uri.Parse(listed.Roots[at].URI); bad == nil && address.IsFile() {
			if e, err := s.Engine(address.FsPath()); !errors.Is(err, workspace.ErrNoProject) {
				return e, err
			}
		}
	}
	return nil, fmt.Errorf("%w, by starting the server as isolate-ls mcp --root DIR", err)
}

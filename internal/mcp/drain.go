package mcp

import (
	"context"
	"errors"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// maxDrain is how long the server goes on working after its input has ended.
const maxDrain = time.Minute

// draining answers the requests that came before the end of input, as those of a shell pipe do. The SDK drops them.
type draining struct{ sdk.Transport }

func (d draining) Connect(ctx context.Context) (sdk.Connection, error) {
	connection, err := d.Transport.Connect(ctx)
	return &drainingConnection{Connection: connection, answered: make(chan struct{}, 1)}, err
}

type drainingConnection struct {
	sdk.Connection
	pending  sync.Map
	answered chan struct{}
}

func (c *drainingConnection) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(ctx)
	// A subscription is answered only when the connection ends.
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && !strings.HasPrefix(request.Method, "subscriptions/") {
		c.pending.Store(request.ID, true)
	}
	if errors.Is(err, io.EOF) {
		c.drain(ctx)
	}
	return message, err
}

func (c *drainingConnection) drain(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, maxDrain)
	defer cancel()
	for c.hasPending() && ctx.Err() == nil {
		select {
		case <-c.answered:
		case <-ctx.Done():
		}
	}
}

func (c *drainingConnection) hasPending() bool {
	for range c.pending.Range {
		return true
	}
	return false
}

func (c *drainingConnection) Write(ctx context.Context, message jsonrpc.Message) error {
	err := c.Connection.Write(ctx, message)
	if response, ok := message.(*jsonrpc.Response); ok {
		c.pending.Delete(response.ID)
		select {
		case c.answered <- struct{}{}:
		default:
		}
	}
	return err
}

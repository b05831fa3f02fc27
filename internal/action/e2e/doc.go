// Package e2e holds the tests that drive the built binary, and action.yml, as a runner would.
package e2e

// Package selfcheck holds the scenarios with which baton checks itself. They run on a copy
// of the library under another module path, so that to baton test each of the core's own
// atomic operations is a step. conformance/selfcheck_test.go makes that copy.
package selfcheck

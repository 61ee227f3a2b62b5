// Package search is deterministic mode: the Policy that picks each G, the virtual clock,
// and the worker's side of a search. The command bundles it into package runtime.
//
// A worker reads a plan from the file that BATON_PLAN names, runs the schedules that it
// asks for, and writes a report. Both are lines of words with tabs between; package
// explore is the other side. Without a plan, as when a test starts its own binary,
// Gs run in their usual order and time is real.
//
// Only the holder of the P uses this package's state, while pinned or on a carrier.
package search

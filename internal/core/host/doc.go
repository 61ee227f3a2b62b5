// Package host is the boundary between baton's core and the Go runtime under
// it. The host owns stacks, threads and the collector; the core decides what
// runs.
//
// There is one contract and two builds of it. The lib_ files serve the library,
// on a stock toolchain. The rt_ files serve the command: they are bundled into
// package runtime, and use that package's names without declaring them.
//
// A [Context] is a host goroutine as the core sees it. It stops running in one
// of two ways:
//
//   - [Aim], [Context.Switch] and [Context.Arrive] trade it directly for another,
//     on the same thread. It is then seated: a later Switch resumes it. They are
//     three calls because the processor mispredicts the return from each function
//     that was under way during a Switch.
//   - [Suspend] puts it to sleep in the host's scheduler, until [Wake].
//
// Both call a settle function as soon as another thread may resume the Context.
// Only then may the core publish it.
//
// A carrier is a Context made to run Tasks, one after another, by [Start] or
// [Seat].
package host

// Forever is a time that never comes.
const Forever = 1<<63 - 1

// Durations, in the unit of [Now].
const (
	Microsecond = 1000
	Millisecond = 1000 * Microsecond
)

// After returns the time d from now, or Forever if that overflows.
func After(d int64) int64 {
	now := Now()
	return now + min(d, Forever-now)
}

// RandN returns a pseudo-random number below n.
func RandN(n int) int { return int(uint64(rand32()) * uint64(n) >> 32) }

// Pad keeps the fields on either side of it on different cache lines, and out
// of the pairs of lines that processors fetch together.
type Pad [128]byte

// A Program is the core's side of a carrier.
type Program struct {
	Carry  func(*Context) // runs Tasks, and returns when the carrier is to exit
	Settle func(*Context) // as passed to Switch
	Abort  func(*Context) // the running Task called Goexit; the carrier then exits

	Goroutines Int64 // how many have not exited; only the library counts
}

// A Reason says what a stopped Context waits for.
type Reason uint8

// The Reasons that the core gives. The command adds those of package sync.
const (
	Runnable Reason = iota // it waits only for a P
	Dead                   // it is a carrier with no Task
	Sleeping
	Sending
	Receiving
	Selecting
	SendingOnNil
	ReceivingOnNil
	SelectingNothing
	Polling
	Semaphore
	CondWait
	coreReasons
)

// Core returns r, or Semaphore if r is one of package sync's.
func (r Reason) Core() Reason {
	if r >= coreReasons {
		return Semaphore
	}
	return r
}

// Package baton runs functions on its own goroutine scheduler, and passes values
// between them on its own channels. It needs no set-up and no special toolchain,
// and any goroutine may call any of it.
//
// A function started by [Go], [Spawn] or [WaitGroup.Go] is a G. Starting one costs
// a few words of memory, and no stack until it first waits. When a G waits on a
// [Chan], a [Mutex] or anything else in this package, the next G takes over its
// thread directly.
//
// A G may also wait on things that baton cannot see, such as a native channel or a
// socket, or compute for a long time. That is safe, but the Gs queued behind it
// can be delayed by a millisecond or so until baton notices. [Block] and
// [Checkpoint] tell it sooner.
//
// Under the race detector, in a program built by the baton command, in a [testing/synctest]
// bubble, and on processors other than amd64 and arm64, each G is an ordinary goroutine. As
// with a [sync.Cond], a goroutine that waits in a bubble on anything but a lock must not be
// woken from outside it.
package baton

package soak

import (
	"encoding/binary"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"syscall"
)

// pipe sends numbers through the kernel. Its reader waits in the poller, or in read(2).
func (s *Soak) pipe() {
	flags := syscall.O_CLOEXEC
	if rand.N(2) == 0 {
		flags |= syscall.O_NONBLOCK
	}
	var fds [2]int
	must(syscall.Pipe2(fds[:], flags))
	r, w := os.NewFile(uintptr(fds[0]), "reader"), os.NewFile(uintptr(fds[1]), "writer")

	n := int64(upTo(maxMessages))
	s.Go(func() {
		for i := range n {
			s.disturbed(16, func() { must(binary.Write(w, binary.NativeEndian, i)) })
		}
		must(w.Close())
	})
	for want := int64(0); ; want++ {
		var got int64
		err := binary.Read(r, binary.NativeEndian, &got)
		if errors.Is(err, io.EOF) && want == n {
			break
		}
		if err != nil || got != want {
			fail("number %d of %d in a pipe is %d, with the error %v", want, n, got, err)
		}
	}
	must(r.Close())
	s.delivered.Add(n)
}

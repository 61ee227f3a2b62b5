package soak

import (
	"strconv"
	"sync/atomic"
)

// A Message is in the heap, and often reachable only through a channel. So if the
// collector misses it there, its seal is soon overwritten.
type Message struct {
	sender, number int
	seal           string
}

func newMessage(sender, number int) *Message { return &Message{sender, number, seal(sender, number)} }

func seal(sender, number int) string { return strconv.Itoa(sender) + "/" + strconv.Itoa(number) }

func (m *Message) verify() {
	if m == nil || m.seal != seal(m.sender, m.number) {
		fail("a message is damaged: %+v", m)
	}
}

const (
	maxSenders  = 16
	maxMessages = 256 // of one sender
)

// A ledger checks that the messages that were sent, and no others, arrive once.
type ledger struct {
	sent    [maxSenders]int // each is written by its sender
	arrived [maxSenders][maxMessages]atomic.Bool
}

// A trail is what one receiver has had from one channel: by sender, the lowest number
// that may come next.
type trail [maxSenders]int

func (l *ledger) receive(m *Message, t *trail) {
	m.verify()
	if l.arrived[m.sender][m.number].Swap(true) {
		fail("message %s arrived twice", m.seal)
	}
	if m.number < t[m.sender] {
		fail("message %s arrived after number %d", m.seal, t[m.sender]-1)
	}
	t[m.sender] = m.number + 1
}

// balance returns the number of messages. All senders and receivers have ended.
func (l *ledger) balance() (total int64) {
	for sender, sent := range l.sent {
		for number := range maxMessages {
			if arrived := l.arrived[sender][number].Load(); arrived != (number < sent) {
				fail("sender %d sent %d messages, but for number %d, arrived is %t", sender, sent, number, arrived)
			}
		}
		total += int64(sent)
	}
	return total
}

package model

import "github.com/baton/baton/stress/internal/history"

// A lock is an RWMutex, or a Mutex, which never has readers.
type lock struct {
	writer  bool
	readers int
	barred  bool // a writer is known to wait for the readers, and keeps new ones out
}

// awaitWriter notes that a Lock is blocked at a rest.
func (l *lock) awaitWriter() { l.barred = l.readers > 0 }

func reads(kind history.Kind) bool { return kind == history.RLock || kind == history.TryRLock }

// admits reports whether an Op that locks can have l now.
func (l *lock) admits(kind history.Kind) bool {
	if reads(kind) {
		return !l.writer && !l.barred
	}
	return !l.writer && l.readers == 0
}

func (l *lock) apply(e *event) (legal bool) {
	switch kind := e.Op.Kind; {
	case e.Result == history.Result{Failed: true}:
		legal = (kind == history.TryLock || kind == history.TryRLock) && (e.contested || !l.admits(kind))
	case e.Result != history.Result{}:
	case kind == history.Unlock:
		legal, l.writer = l.writer, false
	case kind == history.RUnlock:
		legal = l.readers > 0
		l.readers--
	case reads(kind):
		legal = l.admits(kind)
		l.readers++
	default:
		legal = l.admits(kind)
		l.writer, l.barred = true, false
	}
	return legal
}

//go:build batonruntime && batonsearch

package search

import (
	"internal/abi"
	"internal/runtime/maps"
	"internal/stringslite"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/strategy"
)

// Each G draws from its own streams, one for each use. So neither the order of the Gs
// nor another use changes what it gets.
const (
	orderStream = iota
	randStream
	poolStream
	streams
)

func (a *actor) draw(stream int) uint64 {
	a.draws[stream]++
	run.draws++
	return strategy.Mix(strategy.Mix(schedule.Seed, uint64(stream)), uint64(a.pick.Key)<<32|uint64(a.draws[stream]))
}

func choose(n int) int {
	if current() == nil {
		return host.RandN(n)
	}
	host.Pin()
	choice := schedule.Choose(n)
	host.Unpin()
	return choice
}

// BatonChoose is host.Choose, for the library.
func BatonChoose(n int) int { return choose(n) }

// Every map hashes alike, as some are made before a schedule's seed is known.
const fixedSeed = 0x6261746f6e

var bootDraws uint64

// BootstrapRand stands in for the numbers that key the runtime's hash functions.
//
//go:nosplit
func BootstrapRand() uint64 {
	bootDraws += 0x9e3779b97f4a7c15
	return (bootDraws ^ bootDraws>>29) * 0xbf58476d1ce4e5b9
}

var entropy uint64

// serveRand is offered each call of the runtime's rand, from pc.
func serveRand(pc uintptr) (value uint64, served bool) {
	if getg() != getg().m.curg {
		return 0, false
	}
	host.Pin()
	defer host.Unpin()
	name := innermost(pc)
	switch a := current(); {
	case within(name, "os", false): // names of temporary files, which workers share
		entropy++
		return strategy.Mix(uint64(nanotime())+entropy, uint64(getpid())), true
	case !within(name, "math/rand", true) && !within(name, "net", false) && !within(name, "hash/maphash", false) && !stringslite.HasPrefix(name, "runtime.legacy_fastrand"):
		return fixedSeed, true // the compiler seeds a small map
	case a != nil && plan.given:
		return a.draw(randStream), true
	}
	return 0, false
}

// serveMapRand serves package internal/runtime/maps, which has called from pc.
func serveMapRand(pc uintptr) uint64 {
	if a := stepper(); a != nil && stringslite.HasSuffix(innermost(pc), "(*Iter).Init") {
		if at, _ := locate(event.Now); at != nil {
			return a.draw(orderStream)
		}
	}
	return fixedSeed
}

// TimerRand orders the timers of a synctest bubble that are due together.
func TimerRand() uint32 {
	if a := current(); a != nil {
		return uint32(a.draw(orderStream))
	}
	return 0
}

// Ranging is called as a loop over m begins. The order of a large map follows its keys' hashes.
func Ranging(t *abi.MapType, m *maps.Map) {
	if kind := t.Key.Kind(); m != nil && m.Used() > abi.MapGroupSlots && (kind == abi.Pointer || kind == abi.Chan || kind == abi.UnsafePointer) {
		noteCause("a loop ranged over a large map whose keys are addresses")
	}
}

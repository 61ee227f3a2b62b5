package event

// An Event is one entry of a recording, as it lies in the file. docs/recording.md gives
// the format, and what each Kind means by the fields.
type Event struct {
	Time    int64
	G       uint32 // whom it is about
	Other   uint32 // a second G, or a P
	Object  uint32 // a channel or a lock
	Site    uint32
	A, B, C uint32
	P       uint16 // NoP if none
	Kind    Kind
	Detail  uint8
}

// Size is the length of an Event.
const Size = 40

// NoP is the P of an Event that has none.
const NoP = 1<<16 - 1

// A Kind says what happened. Recordings hold these numbers, and those of the Details.
type Kind uint8

// The Kinds.
const (
	Spawned Kind = iota
	Queued       // Detail is a Place
	Ran
	Parked  // Detail is a host.Reason
	Readied // Detail is a sched.Cause
	Yielded
	Preempted // Detail is a Preemptor
	HandedOff // Detail is a Loss
	Ended
	Stole
	Sent // Detail is a Way
	Received
	Closed
	Withdrew
	Locked // Detail is an Op
	Contended
	Kinds
)

// The Places.
const (
	RunNext = iota
	Local
	Unstarted
	Global
)

// The Preemptors.
const (
	BySysmon = iota
	BySearch
)

// The Losses: why a G goes on without a P.
const (
	BlockedOutside = iota
	Unstoppable
	StartedPlain
)

// The Ways of a send or a receive.
const (
	Buffered = iota
	Direct
	Waits
	FoundClosed
)

// A recording begins with Magic, and goes on in chunks. Each has a head of ChunkHead bytes.
const (
	Magic     = "baton recording 1\n"
	ChunkHead = 8
)

// The types of chunk.
const (
	EventChunk = iota + 1
	SiteChunk
	NoteChunk
)

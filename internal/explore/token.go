package explore

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"path"
	"strings"
	"time"

	"github.com/baton/baton/internal/core/strategy"
)

// A Token is all that decides one run. docs/testing.md gives its format.
type Token struct {
	Test       uint16 // a hash of the name; zero for a program
	Seed       uint64
	Day        int64 // midnight of the day on which the clock starts, in Unix seconds
	Stall      time.Duration
	Kind       strategy.Kind // KindReplay follows Deviations; the others draw from Seed
	Length     int           // how many steps PCT expects
	StepLimit  int           // beyond which the run is a livelock; zero for none
	Deviations []strategy.Deviation
	Leak       uint16 // if the finding is a leak, a hash of its go statement

	// Marks holds a byte of a hash of the run after each Block of steps.
	Block int
	Marks []byte
}

const (
	tokenPrefix = "b1."
	maxToken    = 1 << 16

	latestDay, longestStall = 1 << 33, 1 << 60
)

func testHash(name string) uint16 {
	if name == "" {
		return 0
	}
	return uint16(crc32.ChecksumIEEE([]byte(name))%math.MaxUint16) + 1
}

func (t Token) String() string {
	var b []byte
	for _, n := range []uint64{uint64(t.Test), t.Seed, uint64(t.Day), uint64(t.Stall), uint64(t.Kind), uint64(t.Length), uint64(t.StepLimit), uint64(t.Leak), uint64(t.Block), uint64(len(t.Marks))} {
		b = binary.AppendUvarint(b, n)
	}
	b = append(b, t.Marks...)
	for _, d := range t.Deviations {
		for _, n := range []uint32{d.At.Key, d.At.Turn, d.Answer} {
			b = binary.AppendUvarint(b, uint64(n))
		}
	}
	return tokenPrefix + base64.RawURLEncoding.EncodeToString(binary.BigEndian.AppendUint32(b, crc32.ChecksumIEEE(b)))
}

var errDamagedToken = errors.New("the replay token is damaged or cut short; copy all of it")

// ParseToken undoes Token.String.
func ParseToken(s string) (Token, error) {
	text, ok := strings.CutPrefix(s, tokenPrefix)
	switch {
	case len(s) > maxToken:
		return Token{}, fmt.Errorf("the replay token is longer than %d bytes", maxToken)
	case !ok:
		return Token{}, fmt.Errorf("this baton's replay tokens begin with %s", tokenPrefix)
	}
	b, err := base64.RawURLEncoding.DecodeString(text)
	body := len(b) - crc32.Size
	if err != nil || body < 0 || crc32.ChecksumIEEE(b[:body]) != binary.BigEndian.Uint32(b[body:]) {
		return Token{}, errDamagedToken
	}
	return decodeToken(b[:body])
}

func decodeToken(b []byte) (Token, error) {
	r, damaged := bytes.NewBuffer(b), false
	next := func(most uint64) uint64 {
		n, err := binary.ReadUvarint(r)
		damaged = damaged || err != nil || n > most
		return min(n, most)
	}
	t := Token{
		Test: uint16(next(math.MaxUint16)), Seed: next(math.MaxUint64), Day: int64(next(latestDay)), Stall: time.Duration(next(longestStall)),
		Kind: strategy.Kind(next(uint64(strategy.KindWalk))), Length: int(next(math.MaxInt32)), StepLimit: int(next(math.MaxInt)),
		Leak: uint16(next(math.MaxUint16)), Block: int(next(math.MaxInt32)),
	}
	marks := int(next(maxToken))
	t.Marks = r.Next(marks)
	for r.Len() > 0 {
		at := strategy.Point{Key: uint32(next(math.MaxUint32)), Turn: uint32(next(math.MaxUint32))}
		t.Deviations = append(t.Deviations, strategy.Deviation{At: at, Answer: uint32(next(math.MaxUint32))})
	}
	if damaged || len(t.Marks) < marks {
		return Token{}, errDamagedToken
	}
	return t, nil
}

// leakHash goes by the text of the go statement, and how many lines before it have the
// same. Those outlast its line number.
func leakHash(at position) uint16 {
	s, twins := newSources(), 0
	text := s.text(at)
	for line := 1; line < at.line; line++ {
		if s.text(position{at.file, line}) == text {
			twins++
		}
	}
	return testHash(fmt.Sprint(path.Base(at.file), text, twins))
}

// following returns t as a replay of the given deviations.
func (t Token) following(deviations []strategy.Deviation) Token {
	t.Kind, t.Length, t.Deviations = strategy.KindReplay, 0, deviations
	return t
}

// patient returns t with a limit on steps that a run which is only long does not reach.
func (t Token) patient() Token {
	t.StepLimit = max(patientSteps, 2*t.StepLimit)
	return t
}

// endedEarly reports whether the marks show that t's run ended short of its limit on steps.
func (t Token) endedEarly() bool { return (len(t.Marks)+1)*t.Block <= t.StepLimit && t.StepLimit > 0 }

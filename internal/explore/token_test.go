package explore

import (
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/baton/baton/internal/core/strategy"
)

var sampleToken = Token{
	Test: 7, Seed: 1 << 40, Day: 1_799_020_800, Stall: time.Millisecond, Kind: strategy.KindPCT, Length: 90, StepLimit: 1_000_000, Leak: 3,
	Deviations: []strategy.Deviation{{At: strategy.Point{Key: 1<<32 - 1, Turn: 2}, Answer: 9}}, Block: 2, Marks: []byte{1, 2, 3},
}

// Users keep tokens, so this text must always mean sampleToken.
const sampleText = "b1.B4CAgICAIIDC69kGwIQ9A1rAhD0DAgMBAgP_____DwIJ5Xh23w"

func TestTokenFormat(t *testing.T) {
	if got, err := ParseToken(sampleText); err != nil || !reflect.DeepEqual(got, sampleToken) || sampleToken.String() != sampleText {
		t.Errorf("read %+v, %v; wrote %s", got, err, sampleToken)
	}
}

func TestDamagedTokensAreRefused(t *testing.T) {
	for cut := range len(sampleText) {
		if _, err := ParseToken(sampleText[:cut]); err == nil {
			t.Errorf("its first %d bytes pass for a token", cut)
		}
	}
	if _, err := ParseToken(tokenPrefix + strings.Repeat("A", maxToken)); err == nil || !strings.Contains(err.Error(), "longer than") {
		t.Errorf("a long token: %v", err)
	}
}

func FuzzToken(f *testing.F) {
	f.Add([]byte{1, 2, 3, 4, 0, 6, 7, 8, 9, 1, 10, 11, 12, 13})
	f.Fuzz(func(t *testing.T, body []byte) {
		token, err := decodeToken(body)
		if text := token.String(); err == nil && len(text) <= maxToken {
			if again, err := ParseToken(text); err != nil || again.String() != text {
				t.Errorf("%+v became %+v, %v", token, again, err)
			}
		}
	})
}

func TestAFindingsTokenCanBeReadBack(t *testing.T) {
	f := finding{run: &run{token: Token{}.following(make([]strategy.Deviation, maxToken))}, repeatable: true}
	f.fitToken()
	if _, err := ParseToken(f.run.token.String()); err != nil || f.repeatable {
		t.Errorf("error %v, and repeatable is %v", err, f.repeatable)
	}
}

func TestAnyStallFitsAToken(t *testing.T) {
	token := (&Options{Stall: math.MaxInt64}).firstToken("TestA")
	if got, err := ParseToken(token.String()); err != nil || got.Stall != longestStall {
		t.Errorf("read a stall of %v, %v", got.Stall, err)
	}
}

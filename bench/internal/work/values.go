package work

import (
	"fmt"
	"strconv"
	"time"
)

// Struct16 is a 16-byte channel element.
type Struct16 struct{ ID, Value uint64 }

// Struct256 is a 256-byte channel element.
type Struct256 struct{ Words [32]uint64 }

// Values returns 256 distinct channel elements, to be indexed by a byte. Making
// them beforehand keeps allocation out of the timed loops.
func Values[T comparable]() *[256]T {
	var values [256]T
	for i := range values {
		switch v := any(&values[i]).(type) {
		case *int:
			*v = i
		case *string:
			*v = "message " + strconv.Itoa(i)
		case **int:
			*v = new(i)
		case *fmt.Stringer:
			*v = time.Duration(i)
		case *Struct16:
			*v = Struct16{ID: uint64(i), Value: ^uint64(i)}
		case *Struct256:
			for w := range v.Words {
				v.Words[w] = uint64(i + w)
			}
		default:
			panic(fmt.Sprintf("no sample values for %T", values[i]))
		}
	}
	return &values
}

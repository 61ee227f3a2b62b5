package work

import (
	"slices"
	"testing"
)

func TestMerge(t *testing.T) {
	s := []int{1, 4, 5, 0, 2, 3, 6}
	Merge(s, make([]int, len(s)), 3)
	if !slices.IsSorted(s) || InPlace(s) != 7 {
		t.Errorf("merged to %v", s)
	}
}

func TestShuffledIsNotSorted(t *testing.T) {
	if n := InPlace(Shuffled(1000)); n > 10 {
		t.Errorf("%d of 1000 elements are in place before sorting", n)
	}
}

func TestFibonacci(t *testing.T) {
	if index, value := Fibonacci(50); index != 10 || value != 55 {
		t.Errorf("Fibonacci(50) = %d, %d, want 10, 55", index, value)
	}
}

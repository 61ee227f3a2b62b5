package host

// The built-in copy and append report to the race detector even from package runtime,
// and it does not see the core's locks. So the core uses these.

// CopySlice is copy, for slices that do not overlap.
//
//go:norace
func CopySlice[T any](dst, src []T) int {
	if !Race {
		return copy(dst, src)
	}
	n := min(len(dst), len(src))
	for i := 0; i < n; i++ {
		dst[i] = src[i]
	}
	return n
}

// Resized returns a copy of s with room for n items.
//
//go:norace
func Resized[T any](s []T, n int) []T {
	t := make([]T, n)
	return t[:CopySlice(t, s)]
}

// Append is append.
//
//go:norace
func Append[T any](s []T, v T) []T {
	n := len(s)
	if n == cap(s) {
		s = Resized(s, 2*n+1)
	}
	s = s[:n+1]
	s[n] = v
	return s
}

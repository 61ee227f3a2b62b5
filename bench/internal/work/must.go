package work

// Check panics if err is not nil. A worker process takes one measurement, so an
// I/O error leaves it nothing to recover.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}

// Must returns v, after passing err to [Check].
func Must[T any](v T, err error) T {
	Check(err)
	return v
}

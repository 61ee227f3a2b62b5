module github.com/baton/baton/stress

go 1.26.0

replace github.com/baton/baton => ../

require (
	github.com/anishathalye/porcupine v1.3.1
	github.com/baton/baton v0.0.0
	pgregory.net/rapid v1.3.0
)

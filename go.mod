module github.com/baton/baton

go 1.26.0

require (
	al.essio.dev/pkg/shellescape v1.6.1
	github.com/gofrs/flock v0.13.0
	github.com/pkg/browser v0.0.0-20240102092130-5ac0b6a4141c
	golang.org/x/sync v0.25.0
	golang.org/x/term v0.49.0
	golang.org/x/text v0.45.0
)

require golang.org/x/sys v0.51.0 // indirect

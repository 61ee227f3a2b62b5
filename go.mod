module github.com/baton/baton

go 1.26

require github.com/gofrs/flock v0.13.0

require golang.org/x/sys v0.37.0 // indirect

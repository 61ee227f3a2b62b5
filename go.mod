module github.com/baton/baton

go 1.26

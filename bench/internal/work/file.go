package work

import (
	"encoding/binary"
	"os"
)

const (
	pageSize  = 4096
	filePages = 256
)

// Page is the unit in which a [File] is read.
type Page [pageSize]byte

// File is a temporary file, small enough to stay in the page cache, whose pages
// each start with their own number.
type File struct{ file *os.File }

// NewFile creates a File. It is already unlinked, so a killed worker leaves
// nothing behind.
func NewFile() File {
	f := Must(os.CreateTemp("", "baton-bench"))
	Check(os.Remove(f.Name()))
	var page Page
	for i := range uint64(filePages) {
		binary.LittleEndian.PutUint64(page[:], i)
		Must(f.Write(page[:]))
	}
	return File{f}
}

// Read makes the ith read, and reports whether it got the right page.
func (f File) Read(i int, page *Page) bool {
	number := int64(i % filePages)
	Must(f.file.ReadAt(page[:], number*pageSize))
	return binary.LittleEndian.Uint64(page[:]) == uint64(number)
}

// Close frees the file.
func (f File) Close() { Check(f.file.Close()) }

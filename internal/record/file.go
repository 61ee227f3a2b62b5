package record

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/baton/baton/internal/core/event"
)

// A File is a Recording that has been opened by name.
type File struct {
	*Recording
	Info fs.FileInfo
	file *os.File
}

// Open reads the recording in the named file.
func Open(name string) (*File, error) {
	info, err := os.Stat(name) // first, as opening a pipe may wait
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s is a directory, not a recording", name)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is a pipe or a device, in which baton cannot seek; copy it to a file first", name)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	r, err := Read(file, info.Size())
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", name, err), file.Close())
	}
	return &File{r, info, file}, nil
}

// Close closes the file, after which there are no Events.
func (f *File) Close() error { return f.file.Close() }

// AppendNote adds a note to the recording in a file.
func AppendNote(name string, note Note) error {
	body, err := json.Marshal(note)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(append(binary.LittleEndian.AppendUint32([]byte{event.NoteChunk, 0, 0, 0}, uint32(len(body))), body...))
	return errors.Join(err, file.Close())
}

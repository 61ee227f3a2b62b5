package toolchain

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// mirror makes the directory dst a copy of src that shares its files where the
// file system allows. It follows symbolic links, which packaged distributions
// use, because the go command's patterns and embed skip them.
func mirror(dst, src string) error {
	entries, err := os.ReadDir(src)
	if err != nil {
		return err
	}
	if err := os.Mkdir(dst, 0o777); err != nil {
		return err
	}
	for _, entry := range entries {
		if entry.Name() == ".git" { // a toolchain built from a checkout
			continue
		}
		if err := mirrorEntry(filepath.Join(dst, entry.Name()), filepath.Join(src, entry.Name()), entry.Type()); err != nil {
			return err
		}
	}
	return nil
}

func mirrorEntry(dst, src string, kind fs.FileMode) error {
	switch {
	case kind.IsDir():
		return mirror(dst, src)
	case kind.IsRegular():
		return linkOrCopy(dst, src)
	case kind&fs.ModeSymlink != 0:
		target, err := filepath.EvalSymlinks(src)
		if errors.Is(err, fs.ErrNotExist) { // points into a package that is not installed
			return nil
		} else if err != nil {
			return err
		}
		info, err := os.Stat(target)
		if err != nil {
			return err
		}
		return mirrorEntry(dst, target, info.Mode())
	}
	return nil
}

// linkOrCopy creates dst with the contents and mode of src. A link is refused
// across file systems and, on Linux, to a file that the user cannot write.
func linkOrCopy(dst, src string) error {
	if os.Link(src, dst) == nil {
		return nil
	}
	return copyFile(dst, src)
}

func copyFile(dst, src string) error {
	in, err := os.Open(src)
	if err != nil {
		return err
	}
	defer in.Close()
	info, err := in.Stat()
	if err != nil {
		return err
	}
	out, err := os.OpenFile(dst, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, out.Close())
}

// writeFresh puts a new file at name. Whatever was there may be a link to one
// of the user's files, so it is unlinked, never opened.
func writeFresh(name string, text []byte) error {
	if err := os.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.WriteFile(name, text, 0o666)
}

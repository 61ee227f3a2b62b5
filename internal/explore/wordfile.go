package explore

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The files that users keep are lines of words, with comments from # on.

// A file of findings may be this long.
const maxFindingsFile = 4 << 20

// eachLine calls visit with the words of each line of a file that has any.
func eachLine(file string, visit func(words []string) error) error {
	info, err := os.Stat(file)
	if err != nil {
		return err
	}
	if info.IsDir() {
		return fmt.Errorf("%s is a directory; want a file", file)
	}
	if info.Size() > maxFindingsFile {
		return fmt.Errorf("%s is longer than %d bytes", file, maxFindingsFile)
	}
	raw, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(raw))
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		line, _, _ = strings.Cut(line, "#")
		if words := strings.Fields(line); len(words) > 0 {
			if err := visit(words); err != nil {
				return fmt.Errorf("%s:%d: %w", file, i+1, err)
			}
		}
	}
	return nil
}

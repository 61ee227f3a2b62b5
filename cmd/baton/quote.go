package main

import (
	"fmt"
	"strings"
)

// The go command reads GOFLAGS and -exec as fields between white space, where a
// field may be wrapped whole in single or double quotes. Unlike a shell it has
// no escapes, so a shell lexer would break Windows paths.

const fieldSeparators = " \t\r\n"

func splitQuoted(s string) ([]string, error) {
	var fields []string
	for {
		s = strings.TrimLeft(s, fieldSeparators)
		if s == "" {
			return fields, nil
		}
		if mark := s[:1]; mark == `"` || mark == "'" {
			field, rest, closed := strings.Cut(s[1:], mark)
			if !closed {
				return nil, fmt.Errorf("unterminated %s string", mark)
			}
			fields, s = append(fields, field), rest
			continue
		}
		end := strings.IndexAny(s+" ", fieldSeparators)
		fields, s = append(fields, s[:end]), s[end:]
	}
}

func joinQuoted(fields ...string) (string, error) {
	quoted := make([]string, len(fields))
	for i, field := range fields {
		switch {
		case !strings.Contains(field, "'"):
			quoted[i] = "'" + field + "'"
		case !strings.Contains(field, `"`):
			quoted[i] = `"` + field + `"`
		default:
			return "", fmt.Errorf("the go command cannot take the path %s, which has both kinds of quote", field)
		}
	}
	return strings.Join(quoted, " "), nil
}

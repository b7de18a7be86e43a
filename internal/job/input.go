package job

import (
	"fmt"
	"io"

	"isolate-ls/internal/workspace"
)

// MaxBriefBytes is the most that a query may hold, with its hints and facts.
const MaxBriefBytes = 256 << 10

var errBriefTooLong = BadInput("the query is over the limit of %d KiB", MaxBriefBytes>>10)

// InputError is a request that cannot be served as it was asked.
type InputError struct{ Message string }

func (e *InputError) Error() string { return e.Message }

// BadInput returns an *InputError.
func BadInput(format string, values ...any) error {
	return &InputError{fmt.Sprintf(format, values...)}
}

// CheckBriefSize returns an *InputError for texts that are too long together.
func CheckBriefSize(lists ...[]string) error {
	size := 0
	for _, list := range lists {
		for _, text := range list {
			size += len(text)
		}
	}
	if size > MaxBriefBytes {
		return errBriefTooLong
	}
	return nil
}

// ReadBrief returns text, or what is on stdin if text is "-" and there is a stdin.
func ReadBrief(text string, stdin io.Reader) (string, error) {
	if text != "-" || stdin == nil {
		return text, nil
	}
	// UTF-32 is the widest that the limit can be saved in.
	return ReadText(stdin, "standard input", 4*MaxBriefBytes+8, errBriefTooLong)
}

// ReadText reads text as people save it. Past limit bytes it returns tooLarge, never a part.
func ReadText(in io.Reader, name string, limit int, tooLarge error) (string, error) {
	raw, err := io.ReadAll(io.LimitReader(in, int64(limit)+1))
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", name, err)
	}
	if len(raw) > limit {
		return "", tooLarge
	}
	decoded, isText := workspace.Decode(raw)
	if !isText {
		return "", fmt.Errorf("%s is binary data, not text", name)
	}
	return decoded, nil
}

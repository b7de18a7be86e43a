package workspace

import (
	"errors"

	"golang.org/x/sys/unix"
)

// openWithoutLinks fails with ELOOP if any name of path is a link. Root has none.
func openWithoutLinks(root, path string, flags int) (int, error) {
	fd, err := retry(func() (int, error) { return unix.Open(root+"/"+path, flags|unix.O_NOFOLLOW_ANY, 0) })
	if errors.Is(err, unix.ENAMETOOLONG) {
		return openStepwise(root, path, flags)
	}
	return fd, err
}

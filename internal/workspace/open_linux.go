package workspace

import (
	"errors"
	"sync"

	"golang.org/x/sys/unix"
)

// hasOpenat2 is false before Linux 5.6 and in sandboxes that filter the call.
var hasOpenat2 = sync.OnceValue(func() bool {
	fd, err := unix.Openat2(unix.AT_FDCWD, "/", &unix.OpenHow{Flags: unix.O_PATH | unix.O_CLOEXEC})
	if err == nil {
		handle(fd).close()
	}
	return err == nil
})

// openWithoutLinks fails with ELOOP if any name of path is a link. Root has none.
func openWithoutLinks(root, path string, flags int) (int, error) {
	if hasOpenat2() {
		how := unix.OpenHow{Flags: uint64(flags), Resolve: unix.RESOLVE_NO_SYMLINKS}
		fd, err := retry(func() (int, error) { return unix.Openat2(unix.AT_FDCWD, root+"/"+path, &how) })
		if !errors.Is(err, unix.ENAMETOOLONG) {
			return fd, err
		}
	}
	return openStepwise(root, path, flags)
}

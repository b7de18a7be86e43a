package workspace

import (
	"encoding/binary"
	"errors"
	"slices"
	"sync"

	"golang.org/x/sys/unix"
)

const watchedEvents = unix.IN_CREATE | unix.IN_DELETE | unix.IN_MOVE | unix.IN_MODIFY | unix.IN_CLOSE_WRITE | unix.IN_ATTRIB |
	unix.IN_DELETE_SELF | unix.IN_MOVE_SELF | unix.IN_ONLYDIR | unix.IN_DONT_FOLLOW

const zfsMagic = 0x2fc12fc1

// localFileSystems change only through this kernel. A network or FUSE mount
// accepts a watch too, and then says nothing of changes made at its other end.
var localFileSystems = []uint32{
	unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC,
	unix.BCACHEFS_SUPER_MAGIC, zfsMagic, unix.TMPFS_MAGIC, unix.OVERLAYFS_SUPER_MAGIC,
}

// addWatch is replaced by a test that runs out of watches.
var addWatch = unix.InotifyAddWatch

// A notifier is an inotify queue. It is read directly, since fsnotify hands on
// events from a goroutine and cannot say when it has caught up. Only watch may
// be called concurrently.
type notifier struct {
	queue   int
	changed map[watchID]bool

	mu      sync.Mutex
	watches map[watchID]bool
	ranOut  bool
}

// newNotifier returns nil if the system has no queue to spare.
func newNotifier() *notifier {
	queue, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
	if err != nil {
		return nil
	}
	return &notifier{queue: queue, changed: map[watchID]bool{}, watches: map[watchID]bool{}}
}

// watch returns 0 for a folder whose changes would go unnoticed.
func (n *notifier) watch(folder string) watchID {
	var system unix.Statfs_t
	if unix.Statfs(folder, &system) != nil || !slices.Contains(localFileSystems, uint32(system.Type)) {
		return 0
	}
	id, err := addWatch(n.queue, folder, watchedEvents)
	n.mu.Lock()
	defer n.mu.Unlock()
	if err != nil {
		n.ranOut = n.ranOut || errors.Is(err, unix.ENOSPC)
		return 0
	}
	n.watches[watchID(id)] = true
	return watchID(id)
}

func (n *notifier) exhausted() bool { return n.ranOut }

// collect adds the queued notices to changed, and reports whether none was lost.
func (n *notifier) collect() (complete bool) {
	// Past this, a writer is outrunning us and a whole walk is quicker.
	const maxReads = 1024
	var buffer [16 << 10]byte
	complete = true
	for range maxReads {
		size, err := handle(n.queue).read(buffer[:])
		if err != nil {
			return complete && errors.Is(err, unix.EAGAIN)
		}
		for events := buffer[:size]; len(events) > 0; {
			id, mask, nameSize := binary.NativeEndian.Uint32(events), binary.NativeEndian.Uint32(events[4:]), binary.NativeEndian.Uint32(events[12:])
			n.changed[watchID(id)], complete = true, complete && mask&unix.IN_Q_OVERFLOW == 0
			events = events[unix.SizeofInotifyEvent+nameSize:]
		}
	}
	return false
}

// settle forgets the changes that a walk has taken in, and ends all watches but these.
func (n *notifier) settle(wanted map[watchID]bool) {
	clear(n.changed)
	for id := range n.watches {
		if !wanted[id] {
			_, _ = unix.InotifyRmWatch(n.queue, uint32(id)) // fails if its folder is gone
			delete(n.watches, id)
		}
	}
}

func (n *notifier) close() { handle(n.queue).close() }

//go:build !linux

package workspace

// Other systems deliver their notices late, which could mean a stale answer.
// There is no notifier there, and every snapshot is a whole walk.
type notifier struct{ changed map[watchID]bool }

func newNotifier() *notifier { return nil }

func (*notifier) watch(string) watchID { return 0 }

func (*notifier) exhausted() bool { return false }

func (*notifier) collect() bool { return false }

func (*notifier) settle(map[watchID]bool) {}

func (*notifier) close() {}

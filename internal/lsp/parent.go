package lsp

import "time"

// watchParent stops the server once the editor's process is gone. Its input may
// outlive the editor, held open by another of the editor's children.
func (s *server) watchParent(pid int) {
	// The editor has only just written to us. If its process cannot be seen,
	// the number is from another machine or container.
	if pid <= 0 || !processAlive(pid) {
		return
	}
	s.background(func() {
		ticker := time.NewTicker(s.timing.parentCheck)
		defer ticker.Stop()
		for processAlive(pid) {
			select {
			case <-ticker.C:
			case <-s.lifetime.Done():
				return
			}
		}
		s.log.Printf("the editor (process %d) is gone", pid)
		s.stop(nil)
	})
}

package modeltest

// Forget drops the requests so far, for a test that measures memory.
func (s *Server) Forget() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.requests = nil
}

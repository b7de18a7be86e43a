package pool

func (p *Pool) redial(delay int) int {
	// Wait longer each time.
	return min(delay*2, p.limit(`max`, "wait"))
}

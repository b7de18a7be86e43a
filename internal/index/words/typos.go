package words

const typoAlphabet = "abcdefghijklmnopqrstuvwxyz"

// Typos returns every spelling one slip away from a folded name: a letter
// dropped, added, changed, or swapped with its neighbour.
func Typos(name string) []string {
	var typos []string
	for at := 0; at <= len(name); at++ {
		head, tail := name[:at], name[at:]
		for _, letter := range typoAlphabet {
			typos = append(typos, head+string(letter)+tail)
			if tail != "" && tail[0] != byte(letter) {
				typos = append(typos, head+string(letter)+tail[1:])
			}
		}
		if tail != "" {
			typos = append(typos, head+tail[1:])
		}
		if len(tail) > 1 && tail[0] != tail[1] {
			typos = append(typos, head+tail[1:2]+tail[:1]+tail[2:])
		}
	}
	return typos
}

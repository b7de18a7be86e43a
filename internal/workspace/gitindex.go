package workspace

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"slices"
)

// The layout of git's index file, from gitformat-index(5).
const (
	indexHeaderSize  = 12
	indexStatSize    = 40 // the fields of an entry before its object name
	indexModeOffset  = 24
	indexExtendedBit = 0x4000
	submoduleMode    = 0o160000

	maxIndexSize    = 512 << 20 // of the file, and of its paths once expanded
	minIndexEntry   = 64
	splitIndexLabel = "link"
)

// trackedPaths lists the index. A submodule's path ends in a slash. If the
// index is missing or damaged nothing counts as tracked, which only narrows.
func trackedPaths(gitDir string, hashSize int) []string {
	paths, extensions := parseIndex(readRegular(gitDir, "index", maxIndexSize), hashSize)
	link := findExtension(extensions, splitIndexLabel)
	if len(link) < hashSize {
		return paths
	}
	// A split index holds only the changes to a shared one.
	sharedName := "sharedindex." + hex.EncodeToString(link[:hashSize])
	shared, _ := parseIndex(readRegular(gitDir, sharedName, maxIndexSize), hashSize)
	blankDeleted(shared, link[hashSize:])
	return slices.DeleteFunc(append(shared, paths...), func(path string) bool { return path == "" || path == "/" })
}

// parseIndex reads versions 2 to 4, and returns what follows the entries too.
func parseIndex(data []byte, hashSize int) (paths []string, extensions []byte) {
	if len(data) < indexHeaderSize || string(data[:4]) != "DIRC" {
		return nil, nil
	}
	version, count := binary.BigEndian.Uint32(data[4:]), binary.BigEndian.Uint32(data[8:])
	if version < 2 || version > 4 || int64(count) > int64(len(data)/minIndexEntry) {
		return nil, nil
	}
	data = data[indexHeaderSize:]
	paths = make([]string, 0, count)
	previous, expanded := "", 0
	for range count {
		path, size := parseIndexEntry(data, version, hashSize, previous)
		if expanded += len(path); size == 0 || size > len(data) || expanded > maxIndexSize {
			return nil, nil
		}
		previous = path
		if binary.BigEndian.Uint32(data[indexModeOffset:]) == submoduleMode {
			path += "/"
		}
		paths, data = append(paths, path), data[size:]
	}
	return paths, data
}

// parseIndexEntry returns a size of zero for a damaged entry.
func parseIndexEntry(data []byte, version uint32, hashSize int, previous string) (path string, size int) {
	size = indexStatSize + hashSize + 2
	if len(data) < size+2 {
		return "", 0
	}
	if binary.BigEndian.Uint16(data[size-2:])&indexExtendedBit != 0 {
		size += 2
	}
	prefix := ""
	if version == 4 {
		dropped, width := parseOffsetVarint(data[size:])
		if width == 0 || dropped > len(previous) {
			return "", 0
		}
		prefix, size = previous[:len(previous)-dropped], size+width
	}
	name, _, terminated := bytes.Cut(data[size:], []byte{0})
	if !terminated {
		return "", 0
	}
	if size += len(name) + 1; version < 4 {
		size = (size + 7) &^ 7
	}
	return prefix + string(name), size
}

// parseOffsetVarint reads git's big-endian varint. Width is zero if it is damaged.
func parseOffsetVarint(data []byte) (value, width int) {
	for i, b := range data[:min(len(data), 4)] {
		if value |= int(b & 0x7f); b < 0x80 {
			return value, i + 1
		}
		value = (value + 1) << 7
	}
	return 0, 0
}

func findExtension(extensions []byte, label string) []byte {
	for len(extensions) >= 8 {
		size, body := binary.BigEndian.Uint32(extensions[4:]), extensions[8:]
		if int64(size) > int64(len(body)) {
			break
		}
		if string(extensions[:4]) == label {
			return body[:size]
		}
		extensions = body[size:]
	}
	return nil
}

// blankDeleted empties the paths whose bit is set in an EWAH bitmap: marker
// words, each giving a run of equal words and a count of literal ones to follow.
func blankDeleted(paths []string, bitmap []byte) {
	if len(bitmap) < 8 {
		return
	}
	words := bitmap[8:]
	words = words[:min(int64(len(words)), 8*int64(binary.BigEndian.Uint32(bitmap[4:])))]
	blank := func(word uint64) {
		for bit := 0; bit < 64 && len(paths) > 0; bit++ {
			if word>>bit&1 != 0 {
				paths[0] = ""
			}
			paths = paths[1:]
		}
	}
	for literals := uint64(0); len(words) >= 8; words = words[8:] {
		word := binary.BigEndian.Uint64(words)
		if literals > 0 {
			literals--
			blank(word)
			continue
		}
		for run := uint32(word >> 1); run > 0 && len(paths) > 0; run-- {
			blank(-(word & 1))
		}
		literals = word >> 33
	}
}

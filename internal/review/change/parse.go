package change

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	godiff "github.com/sourcegraph/go-diff/diff"

	"isolate-ls/internal/git"
	"isolate-ls/internal/workspace"
)

const gitHeader = "diff --git "

// A filePatch is what a diff says about one file.
type filePatch struct {
	pair
	hunks          []*godiff.Hunk
	binary, copied bool
	// stray says that hunks stand before or after its own, under no header of git's.
	stray bool
}

// timestamp ends a file's header in a plain diff. Tools write it in many ways,
// of which go-diff accepts two.
var timestamp = regexp.MustCompile(`(?m)^(--- [^\t\n]+)\t.*\n(\+\+\+ [^\t\n]+)(?:\t.*)?\n@@`)

// parse reads a unified diff. Text that holds none gives no patches.
func parse(text string) ([]filePatch, error) {
	var patches []filePatch
	// Each of git's sections is parsed alone, since go-diff takes the mail
	// headers before one, or lines of one that look like a header, for a file.
	sections := strings.Split("\n"+text, "\n"+gitHeader)
	if len(sections) == 1 {
		return parsePlain(text)
	}
	for _, section := range sections[1:] {
		patch, err := parseGitSection(gitHeader + strings.TrimSuffix(section, "\n") + "\n")
		if err != nil {
			name, _, _ := strings.Cut(section, "\n")
			return nil, fmt.Errorf("the diff of %s is malformed: %w", name, err)
		}
		patches = append(patches, patch)
	}
	patches[0].stray = patches[0].stray || plainHeader.MatchString(sections[0])
	return patches, nil
}

var plainHeader = regexp.MustCompile(`(?m)^--- .*\n\+\+\+ .*\n@@`)

func parsePlain(text string) ([]filePatch, error) {
	files, err := godiff.ParseMultiFileDiff([]byte(timestamp.ReplaceAllString(text, "$1\n$2\n@@")))
	if err != nil {
		return nil, fmt.Errorf("the text is not a well-formed unified diff: %w", err)
	}
	var patches []filePatch
	for _, file := range files {
		if len(file.Hunks) == 0 && file.NewName != "" {
			return nil, fmt.Errorf("the text is not a well-formed unified diff: %s has no hunks", file.NewName)
		}
		patch := filePatch{hunks: file.Hunks}
		if file.NewName == "" {
			patch.newPath, patch.omit = file.OrigName, "the diff lacks its content"
		} else if patch.oldPath, patch.newPath = withoutPrefixes(file.OrigName, file.NewName); patch.oldPath != "" && patch.newPath != "" {
			patch.oldPath = patch.newPath // such as main.c.orig and main.c
		}
		patches = append(patches, patch)
	}
	return patches, nil
}

func parseGitSection(section string) (filePatch, error) {
	header, body, hasHunks := strings.Cut(section, "\n@@ ")
	fields := headerFields(header)
	var patch filePatch
	if hasHunks {
		file, err := godiff.ParseFileDiff([]byte(header + "\n"))
		if err != nil {
			return patch, err
		}
		patch.oldPath, patch.newPath = withoutPrefixes(file.OrigName, file.NewName)
		// What follows the hunks, such as a mail's signature, ends them with an
		// error. Hunks that are really cut short are found by their counts.
		patch.hunks, _ = godiff.NewHunksReader(strings.NewReader("@@ " + body)).ReadAllHunks()
		if len(patch.hunks) == 0 {
			return patch, godiff.ErrNoHunkHeader
		}
		patch.stray = strings.Count(body, "\n@@") >= len(patch.hunks)
	} else {
		patch.oldPath, patch.newPath = namesInHeader(fields)
	}
	if from := cmp.Or(fields["rename from"], fields["copy from"]); from != "" {
		patch.oldPath, patch.newPath = unquote(from), unquote(cmp.Or(fields["rename to"], fields["copy to"]))
	}
	if fields["new mode"] != "" {
		patch.mode = fmt.Sprintf("mode %.6s to %.6s", fields["old mode"], fields["new mode"])
	}
	patch.copied, patch.binary = fields["copy from"] != "", fields["Binary files"]+fields["GIT binary"] != ""
	_, mode, _ := strings.Cut(fields["index"], " ")
	switch cmp.Or(fields["new file mode"], fields["deleted file mode"], mode) {
	case git.SubmoduleMode:
		patch.omit = otherRepository
	case git.LinkMode:
		patch.omit = string(workspace.Link)
	}
	if patch.path() == "" {
		return patch, godiff.ErrBadFileHeader
	}
	return patch, nil
}

var headerField = regexp.MustCompile(`(?m)^(diff --git|index|(?:old|new|new file|deleted file) mode|(?:rename|copy) (?:from|to)|Binary files|GIT binary) (.+)$`)

func headerFields(header string) map[string]string {
	header, _, _ = strings.Cut(header, "\n-- \n")
	fields := map[string]string{}
	for _, match := range headerField.FindAllStringSubmatch(header, -1) {
		fields[match[1]] = match[2]
	}
	return fields
}

// namesInHeader reads the first line of a section without hunks. Unless the
// file was renamed the line holds one name twice, so its middle parts them.
func namesInHeader(fields map[string]string) (oldPath, newPath string) {
	both := fields["diff --git"]
	oldPath, newPath = withoutPrefixes(unquote(both[:len(both)/2]), unquote(strings.TrimPrefix(both[len(both)/2:], " ")))
	switch {
	case fields["new file mode"] != "":
		return "", newPath
	case fields["deleted file mode"] != "":
		return oldPath, ""
	}
	return oldPath, newPath
}

func unquote(name string) string {
	if unquoted, err := strconv.Unquote(name); err == nil && name[0] == '"' {
		return unquoted
	}
	return name
}

// usualPrefix is a/ and b/, or what diff.mnemonicPrefix puts in their place.
var usualPrefix = regexp.MustCompile(`^[abciow]/`)

// withoutPrefixes drops the first folders of two names if they only tell the
// sides apart, and makes /dev/null empty.
func withoutPrefixes(oldName, newName string) (oldPath, newPath string) {
	const absent = "/dev/null"
	oldFolder, oldRest, oldNested := strings.Cut(oldName, "/")
	newFolder, newRest, newNested := strings.Cut(newName, "/")
	switch {
	case oldName == absent:
		return "", usualPrefix.ReplaceAllString(newName, "")
	case newName == absent:
		return usualPrefix.ReplaceAllString(oldName, ""), ""
	case oldNested && newNested && oldFolder != newFolder:
		return oldRest, newRest
	}
	return strings.TrimPrefix(oldName, "./"), strings.TrimPrefix(newName, "./")
}

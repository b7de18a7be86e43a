package workspace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"isolate-ls/internal/redact"
)

var (
	// homeParents are refused at the top of a file system, and above the user's own home.
	homeParents = set("home homes Users")
	// systemFolders are refused at the top of a file system.
	systemFolders = set("proc sys dev usr var Volumes System Library Windows")
)

// ErrNoProject refuses a root such as the home folder.
var ErrNoProject = errors.New("name a project's folder instead")

// refuseRoot says why a folder, with its links resolved, is never searched.
func refuseRoot(dir string, env environment) error {
	for name := range strings.SplitSeq(filepath.ToSlash(dir), "/") {
		switch {
		case isVersionControl(name):
			return fmt.Errorf("root %q is version control data (%s), which is never searched", dir, name)
		case redact.IsSecretFolder(name):
			return fmt.Errorf("root %q is a folder of credentials (%s), which is never searched", dir, name)
		}
	}
	return refuseVastRoot(dir, env)
}

// refuseVastRoot stops a search that was started in the wrong place by accident.
func refuseVastRoot(dir string, env environment) error {
	name, parent, home := filepath.Base(dir), filepath.Dir(dir), env.home()
	atTop := filepath.Dir(parent) == parent
	var what string
	switch {
	case parent == dir:
		what = "is the root of a file system"
	case isSameFolder(dir, home):
		what = "is your home folder"
	case homeParents[name] && (atTop || IsWithin(resolveLinks(home), dir)):
		what = "holds home folders"
	case systemFolders[name] && atTop:
		what = "is a system folder"
	default:
		return nil
	}
	return fmt.Errorf("root %q %s: %w", dir, what, ErrNoProject)
}

func isSameFolder(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// IsWithin goes by the spelling of two absolute paths. A folder is within itself.
func IsWithin(path, folder string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

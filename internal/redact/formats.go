package redact

import (
	"path"
	"regexp"
	"strings"
)

// A format says how a file's unquoted words are to be read.
type format int

const (
	unknown     format = iota // prose, a log, or text with no file
	source                    // an unquoted word is a name
	data                      // configuration or a script: an unquoted word is a value
	translation               // the value of "password" is a label
)

var (
	sourceExtensions = set(`.go .py .pyi .js .mjs .cjs .ts .mts .cts .tsx .jsx .vue .svelte .rs .java .kt .kts .groovy .gradle .scala
		.c .h .cc .cpp .hpp .m .mm .cs .fs .vb .rb .php .pl .swift .dart .ex .exs .erl .clj .hs .ml .lua .r .zig .tf .hcl .nix .bicep .proto .jsonnet .libsonnet`)
	configurationExtensions = set(`.yml .yaml .ini .cfg .conf .cnf .config .properties .env .service .xcconfig .toml
		.sh .bash .zsh .fish .bat .cmd .mk .dockerfile .http`)
	sourceNames        = set("jenkinsfile vagrantfile gemfile rakefile fastfile podfile")
	proseNames         = set("readme license copying changelog changes news authors notice todo install")
	translationFolders = set("locale locales i18n l10n lang langs languages translations intl _locales")
	translationName    = regexp.MustCompile(`\.(po|pot|xlf|xliff|arb|strings|ftl|resx)$|^(messages|strings)([_.-]\w+)?\.(properties|xml|json|ya?ml)$`)
)

func formatOf(filePath string) format {
	filePath = strings.ToLower(filePath)
	name := path.Base(filePath)
	for _, suffix := range []string{".example", ".sample", ".template", ".tmpl", ".tpl", ".dist", ".j2", ".erb", ".in"} {
		name = strings.TrimSuffix(name, suffix)
	}
	extension := path.Ext(name)
	switch {
	case translationName.MatchString(name), isInFolder(filePath, translationFolders) && (dataExtensions[extension] || extension == ".php"):
		return translation
	case sourceExtensions[extension], sourceNames[name]:
		return source
	case configurationExtensions[extension], isDotenv(name), strings.HasPrefix(name, "dockerfile."), extension == name, extension == "" && !proseNames[name]:
		return data
	}
	return unknown
}

func isInFolder(filePath string, folders map[string]bool) bool {
	for folder := range strings.SplitSeq(path.Dir(filePath), "/") {
		if folders[folder] {
			return true
		}
	}
	return false
}

// maskLoneValue masks a file that holds one value and is named for it, as
// Docker's secrets are.
func (r *redactor) maskLoneValue(filePath string) {
	value := strings.TrimSpace(r.text)
	if len(value) > recordReach || !consistsOf(value, isVisible) || r.format == source {
		return
	}
	w := weighName(strings.TrimSuffix(path.Base(filePath), ".txt"))
	if path.Base(path.Dir(filePath)) == "secrets" {
		w = strong
	}
	start := strings.Index(r.text, value)
	r.maskValue(start, start+len(value), w)
}

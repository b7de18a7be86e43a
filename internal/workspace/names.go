package workspace

import (
	"path"
	"slices"
	"strings"
)

var versionControlFolders = set(".git .hg .svn .bzr .jj .sl .pijul _darcs")

// dependencyFolders are left out only where no repository says what to ignore.
var dependencyFolders = set(`node_modules bower_components jspm_packages site-packages __pycache__
	__pypackages__ .venv .tox .nox .eggs .mypy_cache .pytest_cache .ruff_cache .gradle .next .nuxt
	.svelte-kit .turbo .parcel-cache .yarn .pnpm-store .terraform .dart_tool .stack-work .zig-cache`)

// environmentMarkers give away a virtualenv, a conda environment or a build
// cache, whatever its name.
var environmentMarkers = set("pyvenv.cfg conda-meta CACHEDIR.TAG")

var binaryExtensions = set(`.png .jpg .jpeg .gif .webp .avif .heic .bmp .ico .icns .tif .tiff .psd
	.mp3 .mp4 .m4a .mov .avi .mkv .webm .wav .flac .ogg .ttf .otf .woff .woff2 .eot
	.zip .gz .tgz .bz2 .xz .zst .7z .rar .tar .jar .war .whl .apk .dmg .iso .deb .rpm
	.exe .dll .so .dylib .o .a .syso .rlib .class .pyc .pyo .wasm .beam
	.pdf .docx .xlsx .pptx .sqlite .sqlite3 .parquet .npy .npz .onnx .safetensors .gguf`)

var secretFolders = set(".ssh .gnupg .aws .kube .password-store .secrets")

var secretNames = set(`.envrc .flaskenv .netrc _netrc .npmrc .pypirc .pgpass pgpass.conf .my.cnf .htpasswd .htdigest
	.git-credentials .dockercfg .s3cfg .boto .vault-token .vault_pass .terraformrc .dev.vars .authinfo
	kubeconfig .bash_history .zsh_history .psql_history .mysql_history .python_history`)

var secretPathEnds = []string{"/.docker/config.json", "/.composer/auth.json", "/.config/gh/hosts.yml"}

var secretExtensions = set(".pem .key .p8 .p12 .pfx .ppk .jks .keystore .kdbx .keytab .ovpn .tfstate .tfvars .kubeconfig .secret .secrets")

// secretStems name a secret file only with a data extension: secrets.yaml is
// one, secrets.go is not.
var (
	secretStems    = set("credentials secrets secret client_secret service-account service_account serviceaccountkey application_default_credentials")
	dataExtensions = set(".json .yml .yaml .toml .ini .cfg .conf .properties .xml .csv .txt")
)

var (
	templateWords    = set("example sample template tmpl tpl dist defaults schema")
	sourceExtensions = set(".go .py .js .mjs .cjs .ts .mts .tsx .jsx .rs .java .kt .c .h .cpp .cs .rb .php .swift .scala .ex .lua .md .rst")
	sshKeyStems      = []string{"id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"}
)

func set(words string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		members[word] = true
	}
	return members
}

func isVersionControl(name string) bool {
	return name != "" && (name[0] == '.' || name[0] == '_') && versionControlFolders[strings.ToLower(name)]
}

func isEnvironment(entries []entry) bool {
	for i := range entries {
		if environmentMarkers[entries[i].name] {
			return true
		}
	}
	return false
}

func hasBinaryExtension(name string) bool { return binaryExtensions[strings.ToLower(path.Ext(name))] }

func isSecretFolder(name string) bool { return secretFolders[strings.ToLower(name)] }

// isSecretFile tells a file of credentials, or an editor's copy of one, by its path.
func isSecretFile(filePath string) bool {
	if sourceExtensions[path.Ext(filePath)] {
		return false
	}
	filePath = "/" + strings.ToLower(filePath)
	_, name := splitPath(filePath)
	name = strings.Trim(name, "#~")
	for _, suffix := range []string{".bak", ".backup", ".old", ".orig", ".save"} {
		name = strings.TrimSuffix(name, suffix)
	}
	extension := path.Ext(name)
	stem, _, _ := strings.Cut(strings.TrimPrefix(name, "."), ".")
	switch {
	case secretNames[name], slices.ContainsFunc(secretPathEnds, func(end string) bool { return strings.HasSuffix(filePath, end) }):
		return true
	case secretExtensions[extension], isDotenv(name):
		return !isTemplate(name)
	case secretStems[stem], strings.HasPrefix(stem, "client_secret_"):
		return (dataExtensions[extension] || strings.TrimPrefix(name, ".") == stem) && !isTemplate(name)
	}
	return extension != ".pub" && slices.ContainsFunc(sshKeyStems, func(key string) bool { return strings.HasPrefix(name, key) })
}

func isDotenv(name string) bool {
	rest, ok := strings.CutPrefix(name, ".env")
	return ok && strings.IndexAny(rest, ".-_") == 0 || strings.HasSuffix(name, ".env")
}

func isTemplate(name string) bool {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == '-' || r == '_' })
	return slices.ContainsFunc(words, func(word string) bool { return templateWords[word] })
}

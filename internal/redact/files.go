package redact

import (
	"bytes"
	"path"
	"slices"
	"strings"
)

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

// IsSecretFolder tells a folder of credentials by its name.
func IsSecretFolder(name string) bool { return secretFolders[strings.ToLower(name)] }

// IsSecretFile tells a file of credentials, or an editor's copy of one, by its path.
func IsSecretFile(filePath string) bool {
	if sourceExtensions[path.Ext(filePath)] {
		return false
	}
	filePath = "/" + strings.ToLower(filePath)
	name := path.Base(filePath)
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

// IsKeyFile reports whether a text is a private key and nothing else.
func IsKeyFile(text []byte) bool {
	line, _, _ := bytes.Cut(bytes.TrimLeft(text[:min(len(text), 256)], " \t\n"), []byte("\n"))
	return bytes.HasPrefix(line, []byte("----")) && bytes.Contains(line, []byte("PRIVATE KEY")) ||
		bytes.HasPrefix(line, []byte("PuTTY-User-Key-File-"))
}

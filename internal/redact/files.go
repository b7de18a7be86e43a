package redact

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"
)

var secretFolders = set(".ssh .gnupg .aws .kube .password-store .secrets .oci")

var secretNames = set(`.envrc .flaskenv .netrc _netrc .npmrc .pypirc .pgpass pgpass.conf .my.cnf .htpasswd .htdigest
	.git-credentials .dockercfg .s3cfg .boto .vault-token .vault_pass .terraformrc .dev.vars .authinfo
	.smbcredentials .erlang.cookie .databrickscfg .mylogin.cnf .pg_service.conf rclone.conf .msmtprc .fetchmailrc .vault-pass .vault_password
	kubeconfig .bash_history .zsh_history .psql_history .mysql_history .python_history`)

var secretPathEnds = []string{"/.docker/config.json", "/.composer/auth.json", "/.config/gh/hosts.yml", "/etc/shadow"}

var secretExtensions = set(".pem .key .p8 .p12 .pfx .ppk .jks .keystore .kdbx .keytab .ovpn .tfstate .tfvars .kubeconfig .secret .secrets .publishsettings")

// secretStems name a secret file only with a data extension: secrets.yaml is
// one, secrets.go is not.
var (
	secretStems    = set("credentials secrets secret client_secret serviceaccountkey application_default_credentials")
	dataExtensions = set(".json .yml .yaml .toml .ini .cfg .conf .properties .xml .csv .txt")
	// aboutFolders hold files that are about credentials: pages, forms, jobs and a chart's templates.
	aboutFolders = set("docs doc templates workflows schemas schema layout issue_template")
	// exportedKeys matches the files in which cloud consoles and password managers hand out credentials.
	exportedKeys = regexp.MustCompile(`^service[-_]account([-_]key)?(\.\w+)?\.json$|-firebase-adminsdk-.*\.json$|(credentials|accesskeys|passwords)\.csv$|\.tfvars\.json$`)
)

var (
	exampleWords = set("example sample template tmpl tpl dist defaults schema")
	sshKeyStems  = []string{"id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"}
)

// IsSecretFolder tells a folder of credentials by its name.
func IsSecretFolder(name string) bool { return secretFolders[strings.ToLower(name)] }

// IsSecretFile tells a file of credentials, or an editor's copy of one, by its path.
func IsSecretFile(filePath string) bool {
	if extension := path.Ext(filePath); sourceExtensions[extension] || extension == ".md" || extension == ".rst" {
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
	case secretExtensions[extension], isDotenv(name), (extension == ".json" || extension == ".csv") && exportedKeys.MatchString(name):
		return !isExample(name)
	case secretStems[stem], strings.HasPrefix(stem, "client_secret_"):
		return (dataExtensions[extension] || strings.TrimPrefix(name, ".") == stem) && !isExample(name) &&
			!isInFolder(filePath, translationFolders) && !aboutFolders[path.Base(path.Dir(filePath))]
	}
	return extension != ".pub" && extension != ".sh" && slices.ContainsFunc(sshKeyStems, func(key string) bool { return strings.HasPrefix(name, key) })
}

func isDotenv(name string) bool {
	rest, ok := strings.CutPrefix(name, ".env")
	return ok && strings.IndexAny(rest, ".-_") == 0 || strings.HasSuffix(name, ".env")
}

func isExample(name string) bool {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == '-' || r == '_' })
	return slices.ContainsFunc(words, func(word string) bool { return exampleWords[word] })
}

// IsKeyFile reports whether a text is a private key and nothing else.
func IsKeyFile(text []byte) bool {
	line, _, _ := bytes.Cut(bytes.TrimLeft(text[:min(len(text), 256)], " \t\n"), []byte("\n"))
	return bytes.HasPrefix(line, []byte("----")) && bytes.Contains(line, []byte("PRIVATE KEY")) ||
		bytes.HasPrefix(line, []byte("PuTTY-User-Key-File-"))
}

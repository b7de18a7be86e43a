package redact_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"isolate-ls/internal/redact"
)

// Made-up credentials. Samples are put together at run time, so that no secret
// scanner takes this file for a leak.
const (
	random  = "q7Zk2Vx9Lm4Tb8Rw1Nc6Hy3Jd5Fs0GpAeUoIiXtB"
	hex     = "9f86d081884c7d659a2feaa0c55ad015"
	keyLine = random + "/+" + "Mz4Kq8Wd2Yh6Pn0Cv5Bj9L"
)

// In these samples, what must be masked stands between « and ».
var secretSamples = []string{
	"id AKIA«Q7ZK2VX9LM4TB8RW» end", "use(ghp_«" + random + "»)", `"\nsk-«ant-api03-` + random + `»"`, "xoxb-«12345-" + random + "»",
	"eyJ«" + random + "." + random + ".x-y»", "https://hooks.slack.com/services/«T01/B02/" + random + "»",
	"postgres://admin:«p@ss:wörd»@db:5432/app", "redis://:«hunter2»@cache", "https://«" + random + "»@host/repo.git",
	`password = "«hunter2»"`, `dbPassword := "«correct horse battery»"`, `{"client_secret": "«a\"b9é»", "id": 1}`, `'api_key' => '«` + hex + `»',`,
	`env["DB_PASSWORD"] = '«swordfish»'`, `password: str = "«hunter2»"`, `const API_KEY: &'static str = "«` + hex + `»";`, `secret := []byte("«s3cr3t»")`,
	`if password == "«letmein»" {`, `"{\"password\":\"«hunter2»\"}"`, `token = "«` + hex + `»"`, `key = "«` + hex + `»"`, `#define WIFI_PASSWORD "«hunter2»"`,
	"export DB_PASSWORD=«swordfish» OTHER=1", "mysql --password=«swordfish» db", "Server=db;Password=«swordfish»;Pooling=true", "GET /a?token=«" + hex + "»&b=1",
	"POSTGRES_PASSWORD=«mysecretpassword»", "MAPS_KEY=«" + hex + "»",
	"  password: «hunter2»\r\n", "aws_secret_access_key = «" + random + "»", "<password>«swordfish»</password>",
	`-H "Authorization: Bearer «` + random + `»"`, "Basic «dXNlcjpwYXNzMTIz»", `"Authorization": "«Token ` + hex + `»"`,
	"k = `-----BEGIN RSA PRIVATE KEY-----\r\n«" + keyLine + "»\r\n«" + keyLine + "»\r\n«Ab==»\r\n-----END RSA PRIVATE KEY-----`\nnext()",
	`"-----BEGIN PRIVATE KEY-----\n«` + keyLine + `»\n«Abc=»\n-----END PRIVATE KEY-----\n"`,
	"\"-----BEGIN EC PRIVATE KEY-----\\n\" +\n  \"«" + keyLine + "»\\n\" + cutShort()",
	`Client("«` + random + `»")`, `db.setPassword("«hunter2»")`, `smtp.login('me', '«hunter2»')`, `getenv("DB_PASSWORD", "«hunter2»")`, `get(url, auth=("me", "«hunter2»"))`,
	`headers.Set("X-Api-Key", "«` + hex + `»")`, "mysql --password «hunter2» db", "ENV API_TOKEN «" + hex + "»", "curl -u me:«hunter2» host", `"root:«swordfish»@tcp(db)/app"`,
	"CREATE USER me IDENTIFIED BY '«swordfish»';", `<add key="DbPassword" value="«swordfish»"/>`, `{"name": "API_KEY", "value": "«swordfish»"}`, "const secret =\n  '«" + hex + "»';",
	"-----BEGIN PGP PRIVATE KEY BLOCK-----\nVersion: 2\n\n«" + keyLine + "»\n",
}

var ordinarySamples = []string{
	"base64,eyJ" + random + "=", `"pbkdf2-password": "^1.2.1"`, `PUBLIC_KEY = "` + hex + `"`, "API_KEY=getenv(name)", "apiKey: process.env.NEXT_PUBLIC_SEARCH_KEY,",
	"token = next_token()", "password = request.form['password']", "password: string;", "Password: hashedPassword,", "connect(password=password, token=token)",
	`token = "identifier"`, `password = ""`, `PASSWORD_FIELD = "pw"`, `const apiKey = "x-api-key"`, `secret = "${SECRET}"`, "PASSWORD=$DB_PASSWORD", `api_key = "<your key>"`,
	`input("Password: ") + name + ("x")`, `printf("password=%s\n", p)`, `password: "Password is too short"`, `credentials: "same-origin"`,
	`sha256 = "` + hex + hex + `"`, `want := "` + hex + `"`, "class='sk-toggleable-label-arrow-wide'", "task-" + random,
	"https://host:8080/a@b", "ssh://git@host/repo", "https://user:password@host", "postgres://%s:%s@%s/db", "https://${USER}:${PASS}@host",
	"if s == \"-----BEGIN PRIVATE KEY-----\" {\n\treturn parseUnencryptedPrivateKeyFromBlock(s)\n}\nend := \"-----END PRIVATE KEY-----\"",
	`"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"`, `"TestParseX509CertificateWithSHA256AndRSA"`, `"SaturateToInt16ConcatGroupedInt32x8"`, `"sha512-` + random + `=="`, `fields("password", "email")`,
	"--- PASS: TestTreeAddAndGet (0.00s)", "--- PASS: TestMarshalXMLforH (0.00s)", "    --- PASS: TestRouteParamsByNameWithExtraSlash/a (0.00s)",
	`lexer.token("float64")`, `connect("server01", port)`, "use --password to set it", "docker run -u 1000:1000 app", `"%s:%s@tcp(%s)/db"`, "if password:\n  check1234()",
	"-----BEGIN CERTIFICATE-----\n" + keyLine + "\n-----END CERTIFICATE-----", "Basic authentication", "secret: Uint8Array", "Token::Identifier",
}

func TestForms(t *testing.T) {
	for _, s := range readSamples(t, "testdata/forms.txt", 1) {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			text, want := strings.ReplaceAll(s.text, "\n", lineEnd), strings.ReplaceAll(s.masked, "\n", lineEnd)
			if got := redact.File(s.path, text); got != want {
				t.Errorf("%s:\ngot  %q\nwant %q", s.path, got, want)
				break
			}
		}
	}
}

func TestRedactMasksSecretsAndNothingElse(t *testing.T) {
	for _, sample := range append(secretSamples, ordinarySamples...) {
		text, want := unmark(sample)
		if got := redact.Text(text); got != want {
			t.Errorf("\ngot  %q\nwant %q", got, want)
		}
	}
}

func TestBareWordsAreSecretsOnlyInConfiguration(t *testing.T) {
	text, masked := unmark("db:\n  password: «sword fish» # note\n  secret: ${SECRET}\n  api_key:\n  passwd: null\n  token: word\n# With no password: it is open\n- DB_PASSWORD=«a(b;c»\n" +
		"- name: DB_PASSWORD\n  value: «swordfish»\napi_key: >-\n  «swordfish»\n")
	for path, want := range map[string]string{"a/compose.yml": masked, "a.py": text} {
		if got := redact.File(path, text); got != want {
			t.Errorf("%s:\n%s", path, got)
		}
	}
}

func TestAnArgumentIsMaskedByTheOneBeforeIt(t *testing.T) {
	got := redact.Command([]string{"deploy", "--password", "sword fish", "", "--api-key=" + hex, "make test"})
	if want := []string{"deploy", "--password", "**********", "", "--api-key=" + strings.Repeat("*", len(hex)), "make test"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func FuzzRedact(f *testing.F) {
	for _, sample := range append(secretSamples, ordinarySamples...) {
		text, _ := unmark(sample)
		f.Add(text)
	}
	for _, s := range readSamples(f, "testdata/forms.txt", 1) {
		f.Add(s.text)
	}
	f.Fuzz(wantOnlyMasked)
}

// TestCutAndSplicedForms joins the start of each form to the ends of others, so
// that each rule meets text that stops, or goes astray, in its middle.
func TestCutAndSplicedForms(t *testing.T) {
	samples := readSamples(t, "testdata/forms.txt", 1)
	source := rand.New(rand.NewPCG(1, 0))
	for _, s := range samples {
		for at := source.IntN(8); at < len(s.text); at += 8 {
			other := samples[source.IntN(len(samples))].text
			wantOnlyMasked(t, s.text[:at])
			wantOnlyMasked(t, s.text[:at]+other[source.IntN(len(other)):])
		}
	}
}

func wantOnlyMasked(t *testing.T, before string) {
	for _, after := range []string{redact.Text(before), redact.File("a.yml", before), redact.File("a.py", before), redact.File("a.csv", before)} {
		if len(after) != len(before) || utf8.ValidString(before) && !utf8.ValidString(after) {
			t.Fatalf("%q became %q", before, after)
		}
		for i := range len(before) {
			if after[i] != before[i] && (after[i] != '*' || before[i] == '\n') {
				t.Fatalf("%q became %q", before, after)
			}
		}
	}
}

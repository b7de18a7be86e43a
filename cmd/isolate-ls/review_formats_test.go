package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/xeipuuv/gojsonschema"
)

// officialSARIFSchema reads the OASIS schema from the source of go-sarif, which
// exports only a check of its own re-encoding.
func officialSARIFSchema(t *testing.T) *gojsonschema.Schema {
	t.Helper()
	folder, err := exec.Command("go", "list", "-f", "{{.Dir}}", reflect.TypeFor[sarif.Report]().PkgPath()).Output()
	if err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(folder)), "schema.go"))
	if err != nil {
		t.Fatal(err)
	}
	text := string(source)
	schema, err := gojsonschema.NewSchema(gojsonschema.NewStringLoader(text[strings.Index(text, "`")+1 : strings.LastIndex(text, "`")]))
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

// awkwardFinding is in a subfolder, with a name and a reason that need escaping.
func awkwardFinding(r *reviewRig) {
	r.Write(map[string]string{"sub/é, 100%.go": "package p\n\nvar é, x = 1, 1 / 0\n"})
	r.always(reviewClaim{
		"path": "é, 100%.go", "quote": "1 / 0", "severity": "medium", "replacement": "1",
		"why": "100%0A sure\n::error::see [this](link) {0}", "check": "Build it.",
	})
}

func TestSARIFIsValid(t *testing.T) {
	r, schema := newReviewRig(t), officialSARIFSchema(t)
	isValid := func(log string) bool {
		result, err := schema.Validate(gojsonschema.NewStringLoader(log))
		return err == nil && result.Valid()
	}
	unreviewed, _ := r.run(2, "review", "--format", "sarif")
	r.contains(unreviewed, `"executionSuccessful": false`, `"results": []`)
	awkwardFinding(r)
	found, _ := r.run(1, "review", "--root", "sub", "--format", "sarif")
	r.contains(found, `"uri": "sub/%C3%A9,%20100%25.go"`, `"startColumn": 15`, `"endColumn": 20`, `\\[this\\](link) {{0}}`, `"insertedContent"`, `"level": "warning"`)
	r.Write(map[string]string{"go.sum": "a v1 h1:a\n"})
	r.always(with(offByOne(), "related", reviewClaim{"path": "mean.go", "quote": "Sum(v)"}))
	if spanning, _ := r.run(1, "review", "--diff", "HEAD", "--format", "sarif"); !isValid(spanning) {
		t.Errorf("a second place or a file left out is not valid:\n%s", spanning)
	}
	if !isValid(unreviewed) || !isValid(found) {
		t.Errorf("not valid:\n%s%s", unreviewed, found)
	}
	if isValid(strings.Replace(found, "startLine", "firstLine", 1)) {
		t.Error("the schema lets a wrong field through")
	}
}

func TestAnnotationsAreEscaped(t *testing.T) {
	r := newReviewRig(t)
	unreviewed, _ := r.run(2, "review", "--format", "github")
	r.contains(unreviewed, "::error title=Review incomplete::No review was made")
	awkwardFinding(r)
	id := r.review(1, "--root", "sub").Findings[0].ID
	got, _ := r.run(1, "review", "--root", "sub", "--format", "github")
	want := "::warning file=sub/é%2C 100%25.go,line=3,endLine=3,title=Hypothesis " + id +
		" (medium severity)::100%250A sure ::error::see [this](link) {0}%0ACheck: Build it.\n"
	if got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

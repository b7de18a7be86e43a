package render

import (
	"fmt"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/result"
)

const (
	sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	sarifRule   = "review"
)

type sarifObject = map[string]any

var sarifLevels = map[finding.Level]string{finding.High: "error", finding.Medium: "warning", finding.Low: "note"}

// sarifEscaper keeps a message from holding a link or a placeholder (SARIF 3.11.5 and 3.11.6).
var sarifEscaper = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func sarifMessage(text string) sarifObject {
	return sarifObject{"text": sarifEscaper.Replace(Inert(text))}
}

// sarif writes SARIF 2.1.0, with paths from the top of the repository.
func sarif(res *result.Result, prefix, version string) string {
	results := []sarifObject{}
	for _, f := range res.Findings {
		results = append(results, sarifResult(f, prefix))
	}
	isWhole, level := res.Status != result.Partial, "note"
	if !isWhole {
		level = "error"
	}
	rule := sarifObject{"id": sarifRule, "shortDescription": sarifMessage("A fault that a model suspects, to be checked by a person")}
	return AsJSON(sarifObject{
		"$schema": sarifSchema, "version": "2.1.0",
		"runs": []sarifObject{{
			"tool":       sarifObject{"driver": sarifObject{"name": "isolate-ls", "version": version, "rules": []sarifObject{rule}}},
			"columnKind": "unicodeCodePoints",
			"results":    results,
			"invocations": []sarifObject{{
				"executionSuccessful":        isWhole,
				"toolExecutionNotifications": []sarifObject{{"level": level, "message": sarifMessage(res.Answer)}},
			}},
		}},
	})
}

func sarifResult(f finding.Finding, prefix string) sarifObject {
	column := func(line, offset int) int {
		start, _ := f.Document.LineSpan(line)
		return utf8.RuneCountInString(f.Document.Text[start:offset]) + 1
	}
	artifact := sarifObject{"uri": (&url.URL{Path: prefix + f.Path}).String(), "uriBaseId": "%SRCROOT%"}
	region := sarifObject{
		"startLine": f.StartLine, "startColumn": column(f.StartLine, f.QuoteAt.Start),
		"endLine": f.EndLine, "endColumn": column(f.EndLine, f.QuoteAt.End), "snippet": sarifObject{"text": f.Quote},
	}
	// The fingerprint outlasts other words and shifted lines.
	fingerprint := fmt.Sprintf("%016x", xxhash.Sum64String(f.Path+"\x00"+f.Symbol+"\x00"+strings.Join(strings.Fields(f.Quote), " ")))
	res := sarifObject{
		"ruleId": sarifRule, "level": sarifLevels[f.Severity],
		"message":             sarifMessage("Hypothesis: " + f.Why + " Check: " + f.Check),
		"locations":           []sarifObject{{"physicalLocation": sarifObject{"artifactLocation": artifact, "region": region}}},
		"partialFingerprints": sarifObject{"quotedCode/v1": fingerprint},
		"properties":          sarifObject{"id": f.ID, "severity": f.Severity, "confidence": f.Confidence},
	}
	if f.Replacement != nil {
		replacement := sarifObject{"deletedRegion": region, "insertedContent": sarifObject{"text": *f.Replacement}}
		res["fixes"] = []sarifObject{{"artifactChanges": []sarifObject{{"artifactLocation": artifact, "replacements": []sarifObject{replacement}}}}}
	}
	return res
}

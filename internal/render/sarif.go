package render

import (
	"fmt"
	"net/url"
	"slices"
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
	isWhole := res.Status != result.Partial
	notifications := []sarifObject{sarifNotification(res.Answer, !isWhole)}
	for _, gap := range res.Review.Gaps() {
		var locations []sarifObject
		for _, file := range slices.Compact(slices.Sorted(slices.Values(gap.Files))) {
			locations = append(locations, sarifObject{"physicalLocation": sarifObject{"artifactLocation": sarifArtifact(prefix + file)}})
		}
		notification := sarifNotification(gapLine(gap, prefix, listedFiles), gap.Blocks)
		notification["locations"] = locations
		notifications = append(notifications, notification)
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
				"toolExecutionNotifications": notifications,
			}},
		}},
	})
}

func sarifNotification(text string, isError bool) sarifObject {
	if isError {
		return sarifObject{"level": "error", "message": sarifMessage(text)}
	}
	return sarifObject{"level": "note", "message": sarifMessage(text)}
}

func sarifArtifact(file string) sarifObject {
	return sarifObject{"uri": (&url.URL{Path: file}).String(), "uriBaseId": "%SRCROOT%"}
}

// sarifRegion is where a quote stands.
func sarifRegion(place finding.Place, quote string) sarifObject {
	column := func(line, offset int) int {
		start, _ := place.Document.LineSpan(line)
		return utf8.RuneCountInString(place.Document.Text[start:offset]) + 1
	}
	return sarifObject{
		"startLine": place.StartLine, "startColumn": column(place.StartLine, place.Range.Start),
		"endLine": place.EndLine, "endColumn": column(place.EndLine, place.Range.End), "snippet": sarifObject{"text": quote},
	}
}

func sarifResult(f finding.Finding, prefix string) sarifObject {
	artifact, region := sarifArtifact(prefix+f.Path), sarifRegion(f.QuotePlace(), f.Quote)
	// The fingerprint outlasts other words and shifted lines.
	fingerprint := fmt.Sprintf("%016x", xxhash.Sum64String(f.Path+"\x00"+f.Symbol+"\x00"+strings.Join(strings.Fields(f.Quote), " ")))
	message := "Hypothesis: " + f.Why
	if f.Check != "" {
		message += " Check: " + f.Check
	}
	res := sarifObject{
		"ruleId": sarifRule, "level": sarifLevels[f.Severity],
		"message":             sarifMessage(message),
		"locations":           []sarifObject{{"physicalLocation": sarifObject{"artifactLocation": artifact, "region": region}}},
		"partialFingerprints": sarifObject{"quotedCode/v1": fingerprint},
		"properties":          sarifObject{"id": f.ID, "severity": f.Severity, "confidence": f.Confidence, "challenge": f.Challenge},
	}
	var related []sarifObject
	for at, other := range f.Related {
		place := sarifObject{"artifactLocation": sarifArtifact(prefix + other.Path), "region": sarifRegion(other.Place, other.Quote)}
		related = append(related, sarifObject{"id": at + 1, "physicalLocation": place, "message": sarifMessage(RelatedNote(other))})
	}
	if len(related) > 0 {
		res["relatedLocations"] = related
	}
	if f.Replacement != nil {
		replacement := sarifObject{"deletedRegion": region, "insertedContent": sarifObject{"text": *f.Replacement}}
		res["fixes"] = []sarifObject{{"artifactChanges": []sarifObject{{"artifactLocation": artifact, "replacements": []sarifObject{replacement}}}}}
	}
	return res
}

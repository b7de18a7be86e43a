package syntax

import (
	"slices"
	"testing"
)

func TestHeadingVersion(t *testing.T) {
	for heading, want := range map[string]string{
		"Version 3.1.0": "3.1.0", "4.8.0 / 2014-08-05": "4.8.0", "[1.2.0] - 2024-01-02": "1.2.0", "v2": "2", "v1.4 API": "1.4",
		"Pool 2.11 (2024-02-14)": "2.11", "Pool 7.2 RC3 Released Mon July 10": "7.2 RC3", "pool (3.13) unstable; urgency=low": "3.13",
		"8.0.0-beta.1 (2025-01-01)": "8.0.0-beta.1", "What's new in 3.12": "3.12", "[Unreleased]": "unreleased",
		"3.2 Limits": "", "3.2.1. Limits": "", "4.1 API limits": "", "Using TLS 1.3": "", "HTTP/1.1": "", "Bug fixes": "",
	} {
		if got := HeadingVersion(heading); got != want {
			t.Errorf("%q: got %q, want %q", heading, got, want)
		}
	}
}

func TestPassages(t *testing.T) {
	for _, c := range []struct {
		path, text string
		want       []string
	}{
		{"CHANGELOG.md", "# Log\n\n- no release\n\n## [1.1.0](https://example.com) (2024)\n\n### Fixed\n\n- one\n  more\n  - nested\n\n  ```\n- code\n  ```\n- two\n\nAfterword.\n",
			[]string{"Log", "Log > 1.1.0 (2024)", "Log > 1.1.0 (2024) > Fixed", "- one\n  more\n  - nested\n\n  ```\n- code\n  ```", "- two"}},
		{"CHANGES.rst", "Version 2.0\n-----------\n\n-   one\n    more\n-   two", []string{"Version 2.0", "-   one\n    more", "-   two"}},
		{"00-RELEASENOTES", "Notes\n=====\n\n=====\nPool 7.2.4 Released Tue\n=====\n\nBug fixes\n=========\n\n* one\n",
			[]string{"Notes", "Pool 7.2.4 Released Tue", "Pool 7.2.4 Released Tue > Bug fixes", "* one"}},
		{"NEWS", "* Noteworthy changes in release 9.1 (2022)\n\n** Bug fixes\n\n  one\n  more\n\n  two\n",
			[]string{"Noteworthy changes in release 9.1 (2022)", "Noteworthy changes in release 9.1 (2022) > Bug fixes", "one\n  more", "two"}},
		{"rfc.txt", "1.  Framing\n\n   Text.\n\n1.1.  Limits\n\n   - a list\n\n2. Then do this.\n\nEnd.\n", []string{"1. Framing", "1. Framing > 1.1. Limits"}},
		{"pool.conf", "Version 2.0\n-----------\n\n- one\n", nil},
	} {
		outline, err := Parse(t.Context(), c.path, c.text)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, symbol := range outline.Symbols {
			if symbol.Kind == Section {
				got = append(got, symbol.Qualified)
			} else if symbol.Parent >= 0 {
				got = append(got, symbol.Range.of(c.text))
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.path, got, c.want)
		}
	}
}

func TestOneDeprecatedParameterDoesNotDeprecateItsFunction(t *testing.T) {
	const head = "\"\"\"Dial.\n\n    wait : int\n"
	if saysDeprecated(head+"        .. deprecated:: 1.2\n    \"\"\"") || !saysDeprecated(head+"    .. deprecated:: 1.2\n    \"\"\"") {
		t.Error("only a directive at the docstring's margin is about the function")
	}
}

package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"isolate-ls/internal/redact"
)

func (d Setting) value(s *Settings) reflect.Value { return reflect.ValueOf(d.field(s)).Elem() }

func (d Setting) set(s *Settings, value any) { d.value(s).Set(reflect.ValueOf(value)) }

// Show returns the setting's value for people to read, with no credential in it.
func (d Setting) Show(s Settings) string {
	value := d.value(&s)
	switch {
	case value.IsZero() && d.Default == nil:
		return "unset"
	case d.Secret:
		return "set"
	case d.Kind == URL:
		return showURL(value.String())
	case d.Kind == Text, d.Kind == Patterns:
		return fmt.Sprintf("%q", value)
	}
	return fmt.Sprint(value)
}

// showURL leaves out the parts of a URL that can carry a key.
func showURL(text string) string {
	u, err := url.Parse(text)
	if err != nil {
		return "set"
	}
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}).String()
}

// parse turns a value from TOML, JSON, a flag or a variable into the type of
// the setting's field.
func (d Setting) parse(raw any) (any, error) {
	if text, ok := raw.(string); ok {
		raw = strings.TrimSpace(text)
	}
	value, err := d.convert(raw)
	switch {
	case err == nil:
		return value, nil
	case d.Secret, d.Kind == URL:
		return nil, fmt.Errorf("%s %w", d.Name, err)
	}
	return nil, fmt.Errorf("%s %w, not %s", d.Name, err, quote(fmt.Sprint(raw)))
}

// quote makes a user's text safe for a one-line message.
func quote(text string) string { return fmt.Sprintf("%.60q", redact.Text(text)) }

func (d Setting) convert(raw any) (any, error) {
	switch d.Kind {
	case URL:
		return parseURL(raw)
	case Boolean:
		return parseBoolean(raw)
	case Integer:
		return parseInteger(raw, d.Minimum)
	case Number:
		if number, ok := parseNumber(raw); ok {
			return number, nil
		}
		return nil, errors.New("must be a number, 0 or more")
	case Duration:
		return parseDuration(raw)
	case Patterns:
		return parsePatterns(raw)
	case Command:
		if words, ok := parseList(raw); ok {
			return words, nil
		}
		return nil, errors.New(`must be a list of a program and its arguments, such as ["pass", "show", "llm"]`)
	default:
		return parseText(raw, d.Choices)
	}
}

func parseText(raw any, choices []string) (string, error) {
	text, ok := raw.(string)
	if len(choices) > 0 {
		if text = strings.ToLower(text); !slices.Contains(choices, text) {
			return "", fmt.Errorf("must be one of %s", strings.Join(choices, ", "))
		}
	}
	if !ok || strings.ContainsFunc(text, unicode.IsControl) {
		return "", errors.New("must be one line of text")
	}
	return text, nil
}

func parseURL(raw any) (string, error) {
	text, _ := raw.(string)
	if u, err := url.Parse(text); err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return "", errors.New("must be an http or https URL, such as http://127.0.0.1:8080/v1")
	}
	return text, nil
}

func parseBoolean(raw any) (bool, error) {
	switch strings.ToLower(fmt.Sprint(raw)) {
	case "true", "1", "yes", "on":
		return true, nil
	case "false", "0", "no", "off":
		return false, nil
	}
	return false, errors.New("must be true or false")
}

// parseNumber accepts any numeric type or its text, if finite and not negative.
func parseNumber(raw any) (float64, bool) {
	number, err := strconv.ParseFloat(fmt.Sprint(raw), 64)
	return number, err == nil && number >= 0 && !math.IsInf(number, 0)
}

func parseInteger(raw any, minimum int) (int, error) {
	number, ok := parseNumber(raw)
	switch {
	case !ok || number != math.Trunc(number) || number < float64(minimum):
		return 0, fmt.Errorf("must be a whole number, %d or more", minimum)
	case number > math.MaxInt32:
		return 0, fmt.Errorf("must be at most %d", math.MaxInt32)
	}
	return int(number), nil
}

// parseDuration takes a bare number for seconds.
func parseDuration(raw any) (time.Duration, error) {
	text := strings.ReplaceAll(fmt.Sprint(raw), " ", "")
	if seconds, ok := parseNumber(raw); ok {
		text = strconv.FormatFloat(seconds, 'f', -1, 64) + "s"
	}
	duration, err := time.ParseDuration(text)
	if err != nil || duration < 0 {
		return 0, errors.New(`must be a duration such as "90s" or "5m"`)
	}
	return duration, nil
}

// parsePatterns takes a list, or text holding a JSON list or a comma-separated one.
func parsePatterns(raw any) ([]string, error) {
	patterns, ok := parseList(raw)
	if text, isText := raw.(string); isText {
		if ok = true; json.Unmarshal([]byte(text), &patterns) != nil {
			patterns = strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == '\n' })
			for i, pattern := range patterns {
				patterns[i] = strings.TrimSpace(pattern)
			}
		}
	}
	if !ok {
		return nil, errors.New(`must be a list of patterns, such as ["vendor/", "*.min.js"]`)
	}
	return patterns, nil
}

func parseList(raw any) ([]string, bool) {
	if texts, ok := raw.([]string); ok {
		return slices.Clone(texts), true
	}
	items, ok := raw.([]any)
	if !ok {
		return nil, false
	}
	texts := make([]string, len(items))
	for i, item := range items {
		if texts[i], ok = item.(string); !ok {
			return nil, false
		}
	}
	return texts, true
}

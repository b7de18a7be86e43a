package model

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
)

func FuzzRepairJSON(f *testing.F) {
	for text := range repairs {
		f.Add(text[:min(len(text), 200)])
	}
	f.Fuzz(func(t *testing.T, text string) {
		if value, found := RepairJSON(text); found && (!json.Valid(value) || !strings.ContainsRune("{[", rune(value[0]))) {
			t.Errorf("got %q", value)
		}
	})
}

func FuzzReplyText(f *testing.F) {
	for _, test := range textReplies {
		f.Add(test.sent)
	}
	for _, sent := range plainReplies {
		f.Add(sent)
	}
	f.Fuzz(func(t *testing.T, sent string) {
		message := tidyText(sent)
		for _, call := range message.ToolCalls {
			if _, offered := findTool(testTools, call.Name); !offered || call.ID == "" || !json.Valid(call.Arguments) {
				t.Errorf("got the call %q", call)
			}
		}
		if shown := streamed(sent, 3); message.Text == sent && shown != strings.TrimSpace(sent) {
			t.Errorf("plain text was shown as %q", shown)
		}
	})
}

type fixedTransport string

func (body fixedTransport) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(string(body)))}, nil
}

// FuzzReplyBody checks that any body ends in a presentable fault, or in a
// message that can be stored and sent back.
func FuzzReplyBody(f *testing.F) {
	for _, body := range []string{
		responseWithCall, responseStream.body, anthropicWithCalls, anthropicStream.body, chatText("x").body,
		`[{"error":{"code":429,"message":"` + testKey + `","details":[{"retryDelay":"1s"}]}}]`,
		events(delta(`{"reasoning_details":[{"text":"a"}],"tool_calls":[{"index":0,"extra_content":{"a":1},"function":{"name":"read"}}]}`),
			delta(`{"reasoning_details":[{"text":"b"}],"tool_calls":[{"function":{"arguments":"{}"}}]}`), chatStop).body,
	} {
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		for api := range wireFormats {
			c := mustNew(t, Config{Name: "m", BaseURL: "http://model.invalid", API: api, APIKey: testKey})
			c.http.Transport, c.sleep = fixedTransport(body), noSleep
			request := question()
			request.OnText = func(string) {}
			reply, err := c.Complete(t.Context(), request)
			if fault, isFault := errors.AsType[*Error](err); isFault {
				expectFault(t, err, fault.Kind, "")
				continue
			}
			_, storeErr := json.Marshal(reply.Message)
			_, sendErr := c.Complete(t.Context(), answered(request, reply.Message))
			if err := errors.Join(err, storeErr, sendErr); err != nil {
				t.Errorf("%s: %v", api, err)
			}
		}
	})
}

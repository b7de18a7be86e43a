package subagent

import (
	"encoding/json"
	"testing"
)

func TestFieldsAreReadInEveryForm(t *testing.T) {
	for _, reported := range []string{
		`[{"name":"lines","value":"18"}]`, `{"lines":18}`, `"{\"lines\":18}"`, `"[{\"name\":\"lines\",\"value\":18}]"`,
	} {
		fields := Contract{Words: 10, Fields: []string{"lines"}}.fitFields(&Outcome{}, json.RawMessage(reported))
		if fields["lines"] != "18" {
			t.Errorf("%s gave %v", reported, fields)
		}
	}
}

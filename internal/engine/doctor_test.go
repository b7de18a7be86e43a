package engine

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"isolate-ls/internal/model/modeltest"
)

func (r *rig) doctor(want map[string]Health) *Checkup {
	r.t.Helper()
	checkup, err := r.engine().Doctor(r.t.Context(), nil)
	if err != nil {
		r.t.Fatal(err)
	}
	got := map[string]Health{}
	for _, check := range checkup.Checks {
		if got[check.Name] = check.Health; (check.Remedy == "") != (check.Health == Healthy) {
			r.t.Errorf("the remedy does not fit: %+v", check)
		}
	}
	if !maps.Equal(got, want) {
		r.t.Errorf("checks = %+v", checkup.Checks)
	}
	encoded, _ := json.Marshal(checkup)
	r.expectNotIn(string(encoded), rigAPIKey)
	return checkup
}

func TestDoctorWithNoModelContactsNothing(t *testing.T) {
	r := newRig(t, nil)
	delete(r.env, "ISOLATE_MODEL")
	r.write(".env", "A=b\n")
	r.write(".isolate.toml", "top = 2\nmodel = \"theirs\"\n")
	checkup := r.doctor(map[string]Health{"settings": Warned, "index": Healthy, "model": Warned})
	r.expectRequests(0)
	top := checkup.Settings[slices.IndexFunc(checkup.Settings, func(s SettingInUse) bool { return s.Name == "top" })]
	r.expectIn(top.Value+" "+top.Origin, "2 ", ".isolate.toml")
	if checkup.HasFailed() || checkup.Files != 4 || !slices.Equal(checkup.Skipped, []SkippedFile{{".env", "secret"}}) {
		t.Errorf("checkup = %+v", checkup)
	}
}

func TestDoctorTriesTheModel(t *testing.T) {
	capable := modeltest.Calls(modeltest.Call("search", `{"query":"retry"}`))
	capable.Usage = modeltest.Tokens(100, 90, 5)
	r := newRig(t, modeltest.Turns(capable))
	r.env["ISOLATE_CONTEXT_TOKENS"] = "32000"
	r.doctor(map[string]Health{"index": Healthy, "model": Healthy, "tools": Healthy, "context": Healthy, "caching": Healthy})
	r.expectNotIn(string(r.expectRequests(2)[0].Body), "pool")

	for _, withTools := range []modeltest.Reply{modeltest.Say("Hello."), modeltest.Fail(400, "scripted does not support tools")} {
		r = newRig(t, func(request modeltest.Request) modeltest.Reply {
			if len(request.Tools) > 0 {
				return withTools
			}
			return modeltest.Say("Hello.")
		})
		r.doctor(map[string]Health{"index": Healthy, "model": Healthy, "tools": Warned, "context": Warned, "caching": Warned})
	}
}

func TestDoctorFailsWithARemedy(t *testing.T) {
	r := newRig(t, modeltest.Turns(modeltest.Fail(401, "bad key "+rigAPIKey)))
	failing := map[string]Health{"index": Healthy, "model": Failed}
	if !r.doctor(failing).HasFailed() {
		t.Error("a refused key is no failure")
	}
	delete(r.env, "ISOLATE_BASE_URL")
	r.expectIn(r.doctor(failing).Checks[1].Remedy, "ISOLATE_BASE_URL")
}

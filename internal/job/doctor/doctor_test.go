package doctor

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"isolate-ls/internal/job/jobtest"
	"isolate-ls/internal/model/modeltest"
)

func doctor(r *jobtest.Rig, want map[string]Health) *Checkup {
	r.T.Helper()
	checkup, err := Run(r.T.Context(), r.JobEnv())
	if err != nil {
		r.T.Fatal(err)
	}
	got := map[string]Health{}
	for _, check := range checkup.Checks {
		if got[check.Name] = check.Health; (check.Remedy == "") != (check.Health == Healthy) {
			r.T.Errorf("the remedy does not fit: %+v", check)
		}
	}
	if want["meaning"] = Healthy; !maps.Equal(got, want) {
		r.T.Errorf("checks = %+v", checkup.Checks)
	}
	encoded, _ := json.Marshal(checkup)
	r.ExpectNotIn(string(encoded), jobtest.APIKey)
	return checkup
}

func TestDoctorWithNoModelContactsNothing(t *testing.T) {
	r := jobtest.New(t, nil)
	delete(r.Env, "ISOLATE_MODEL")
	r.Write(".env", "A=b\n")
	r.Write(".isolate.toml", "top = 2\nmodel = \"theirs\"\n")
	checkup := doctor(r, map[string]Health{"settings": Warned, "index": Healthy, "model": Warned})
	r.ExpectRequests(0)
	top := checkup.Settings[slices.IndexFunc(checkup.Settings, func(s SettingInUse) bool { return s.Name == "top" })]
	r.ExpectIn(top.Value+" "+top.Origin, "2 ", ".isolate.toml")
	if checkup.HasFailed() || checkup.Files != 4 || !slices.Equal(checkup.Skipped, []SkippedFile{{".env", "secret"}}) {
		t.Errorf("checkup = %+v", checkup)
	}
}

func TestDoctorTriesTheModel(t *testing.T) {
	capable := modeltest.Calls(modeltest.Call("search", `{"query":"retry"}`))
	capable.Usage = modeltest.Tokens(100, 90, 5)
	r := jobtest.New(t, modeltest.Turns(capable))
	r.Env["ISOLATE_CONTEXT_TOKENS"] = "32000"
	doctor(r, map[string]Health{"index": Healthy, "model": Healthy, "tools": Healthy, "context": Healthy, "caching": Healthy})
	r.ExpectNotIn(string(r.ExpectRequests(2)[0].Body), "pool")

	for _, withTools := range []modeltest.Reply{modeltest.Say("Hello."), modeltest.Fail(400, "scripted does not support tools")} {
		r = jobtest.New(t, func(request modeltest.Request) modeltest.Reply {
			if len(request.Tools) > 0 {
				return withTools
			}
			return modeltest.Say("Hello.")
		})
		doctor(r, map[string]Health{"index": Healthy, "model": Healthy, "tools": Warned, "context": Warned, "caching": Warned})
	}
}

func TestDoctorFailsWithARemedy(t *testing.T) {
	r := jobtest.New(t, modeltest.Turns(modeltest.Fail(401, "bad key "+jobtest.APIKey)))
	failing := map[string]Health{"index": Healthy, "model": Failed}
	if !doctor(r, failing).HasFailed() {
		t.Error("a refused key is no failure")
	}
	delete(r.Env, "ISOLATE_BASE_URL")
	r.ExpectIn(doctor(r, failing).Checks[1].Remedy, "ISOLATE_BASE_URL")
}

package tools_test

import "testing"

var flow = map[string]string{
	"go.mod": "module shop\n",
	"web/serve.go": "package web\n\nimport (\n\t\"os\"\n\n\t\"shop/store\"\n)\n\n" +
		"func Serve(s store.Saver) {\n\thandle(s)\n\tos.Exit(0)\n}\n\nfunc handle(s store.Saver) {\n\ts.Save()\n}\n",
	"store/disk.go":  "package store\n\ntype Saver interface{ Save() }\n\ntype Disk struct{}\n\nfunc (Disk) Save() {\n\tflush()\n}\n\nfunc flush() {}\n",
	"other/flush.go": "package other\n\nfunc flush() {}\n\nfunc tidy() { flush() }\n",
}

func TestRefsReadsTheGraph(t *testing.T) {
	b := boxOf(t, flow)
	for call, want := range map[string][]string{
		`refs {"symbol":"flush","path":"store"}`: {"Calls of flush:\nstore/disk.go:7-9 Disk.Save\n8| flush()", "!tidy"},
		`refs {"symbol":"Disk.Save"}`:            {"may reach Disk.Save:\nweb/serve.go:14-16 handle\n15| s.Save()"},
		`refs {"symbol":"Saver.Save"}`:           {"implementations of Saver.Save:\nstore/disk.go:7-9 Disk.Save"},
		`refs {"symbol":"Serve","callees":true}`: {"Serve calls:\nweb/serve.go:14-16 func handle(s store.Saver)\n  which calls Saver.Save"},
		`refs {"symbol":"Serve","to":"flush"}`:   {"10| handle(s)\n", "15| s.Save()\n  through an interface", "8| flush()\nstore/disk.go:11-11 flush"},
		`refs {"symbol":"Serve","to":"tidy"}`:    {"No chain of calls from Serve to tidy"},
		`refs {"symbol":"Serve","to":"nowhere"}`: {"Error: nothing here defines nowhere"},
		`refs {"symbol":"os.Exit"}`:              {"Nothing here defines os.Exit", "11| os.Exit(0)"},
	} {
		expect(t, use(t, b, call), want...)
	}
	b = boxOf(t, flow, "web")
	expect(t, use(t, b, `refs {"symbol":"handle","callees":true}`)+use(t, b, `refs {"symbol":"Serve","to":"flush"}`), "!disk.go")
}

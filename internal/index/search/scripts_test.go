package search_test

import (
	"slices"
	"testing"

	"isolate-ls/internal/index/search"
)

func TestQuestionsInOtherScripts(t *testing.T) {
	view := indexed(t, map[string]string{
		"zh.py": "def a():\n    # 连接失败后等待一段时间再重试\n    pass\n\ndef b():\n    # 关闭全部连接并释放锁\n    pass\n\ndef c():\n    # 先调用sumRows再写日志\n    pass\n",
		"ja.js": "// サーバーから設定を読み込む\nfunction d() {}\n\n// 設定をファイルに書き出す\nfunction e() {}\n\n// ふりがなを付ける\nfunction f() {}\n",
		"ko.rb": "# 비밀번호를 암호화해서 저장한다\ndef g\nend\n\n# 만료된 키가 있으면 삭제한다\ndef h\nend\n",
		"ru.go": "package p\n\n// i проверяет подписи входящих запросов.\nfunc i() {}\n\n// j ведёт учёт запросов.\nfunc j() {}\n\nfunc sumRows() {}\n",
	})
	for query, want := range map[string]string{
		"连接失败的时候是怎么重试的？": "a", "程序退出以前关闭全部连接": "b", "锁": "b", "哪里释放锁": "b", "sumRows是在哪里定义的": "sumRows",
		"設定の読み込みはどこですか": "d", "ｻｰﾊﾞｰ": "d", "ふりがな": "f",
		"비밀번호는 어디에서 암호화되나요?": "g", "키를 삭제하는 곳": "h",
		"Где проверяется подпись запроса?": "i", "учет": "j",
	} {
		ranking := ranked(t, view, search.Query{Text: query})
		if labels := labelsOfHits(ranking); len(labels) == 0 || labels[0] != want || ranking.Absent {
			t.Errorf("%s: got %q (absent: %v, missing %q), want %s", query, labels, ranking.Absent, ranking.Missing, want)
		}
	}
	if missing := ranked(t, view, search.Query{Text: "连接退款失败"}).Missing; !slices.Equal(missing, []string{"退款"}) {
		t.Errorf("missing %q", missing)
	}
	if !ranked(t, view, search.Query{Text: "验证码在哪里"}).Absent {
		t.Error("what is not there was found")
	}
}

func TestPlacesWithOddCharacters(t *testing.T) {
	const page = "export function first() {}\n\nexport function second() {\n}\n"
	paths := []string{"app/(shop)/[id]/page.tsx", "app/(blog)/[id]/page.tsx", "app/page.tsx", "pages/[...slug].ts", "routes/a.$b.tsx", "My App/main view.js", "lib/it's {1}, #2.js"}
	files := map[string]string{}
	for _, path := range paths {
		files[path] = page
	}
	view := indexed(t, files)
	queries := map[string]string{
		"at f (file:///home/me/My%20App/main%20view.js:3:1)": paths[5], `C:\work\app\(blog)\[id]\page.tsx(3,1)`: paths[1],
		"error in routes/a.$b.tsx on line 3": paths[4],
	}
	for _, path := range paths {
		queries[path+":3"] = path
	}
	for query, path := range queries {
		if hits := ranked(t, view, search.Query{Text: query}).Hits; len(hits) == 0 || hits[0].Source.Path != path || hits[0].Name != "second" {
			t.Errorf("%s did not lead to its place", query)
		}
	}
}

func TestANotebooksOutputsAreNotSearched(t *testing.T) {
	view := indexed(t, map[string]string{"a.ipynb": `{"cells": [
{"cell_type": "markdown", "source": ["Monthly rainfall"]},
{"cell_type": "code", "outputs": [{"text": ["def traceback_frame(): plot()"]}], "source": [
"def plot():\n",
"    pass"]}]}`})
	for query, absent := range map[string]bool{"traceback_frame": true, "plot": false, "monthly rainfall": false} {
		if ranking := ranked(t, view, search.Query{Text: query}); ranking.Absent != absent || absent && len(ranking.Hits) > 0 {
			t.Errorf("%s: absent is %v, with %d hits", query, ranking.Absent, len(ranking.Hits))
		}
	}
}

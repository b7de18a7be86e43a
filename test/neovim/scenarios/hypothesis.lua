-- A finding's life: found by a subagent, checked, confirmed, edited stale,
-- rejected and brought back.
return function(t, input)
  t.setup()
  t.edit(input.caller)
  vim.fn.search(input.question)
  t.find(function()
    t.code_action("Find where")
  end)
  t.await_mark("3 ? hypothesis: " .. input.why)
  t.same(require("isolate").statusline(), "isolate ?1")
  t.has(t.entries()[1], ("%s:3:%d ? %s"):format(input.target, input.column + 1, input.name))

  t.keys("<Plug>(isolate-check)")
  t.await("the spot-check", function()
    return vim.fn.win_gettype() == "popup"
  end)
  t.has(t.text(), "> 4 │   return Math.min(delay * 2, LIMIT);")
  t.has(t.text(), "Caller: run, main.js")
  t.keys("c")
  t.await_mark("3 ✓ confirmed")

  t.keys("ggO// a line above<Esc>")
  t.await("the quickfix list to follow", function()
    return t.entries()[1]:find(":4:%d+ ✓")
  end)
  t.await_mark("4 ✓ confirmed")
  vim.cmd([[%s/delay \* 2/delay * 3/]])
  t.await_mark("4 ~ stale")
  t.same(require("isolate").statusline(), "isolate ~1")
  vim.cmd([[%s/delay \* 3/delay * 2/]])
  t.await_mark("4 ✓ confirmed")

  vim.cmd("1")
  t.choose = input.name
  vim.cmd("Isolate reject")
  t.await("the finding to go", function()
    return #t.marks() == 0 and #t.entries() == 0
  end)
  t.await_message(":Isolate undo")
  vim.cmd("Isolate undo")
  t.await_mark("4 ✓ confirmed")

  vim.cmd("Isolate reject")
  t.await("the finding to go again", function()
    return #t.marks() == 0
  end)
  t.choose = input.question
  vim.cmd("Isolate rejected")
  t.await_mark("4 ? hypothesis")
end

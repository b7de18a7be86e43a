-- On a name with one definition, the code action and the key jump there and open nothing.
-- Then the finding's lenses.
return function(t, input)
  local function jumps(start)
    t.edit(input.caller)
    vim.fn.cursor(1, 1)
    vim.fn.search(input.name)
    t.find(start)
    t.same(#t.entries(), 1)
    t.same(require("isolate.findings").all()[1].basis, "resolved")
    vim.cmd.cclose() -- a late answer opens it
    t.same(vim.fn.winlayout()[1], "leaf")
  end
  t.setup()

  t.edit(input.caller)
  vim.ui.input = function(_, answer)
    answer("")
  end
  vim.cmd("Isolate find")
  vim.cmd("Isolate ask")

  jumps(function()
    t.code_action("Find where `" .. input.name)
  end)
  vim.ui.input = function(options, answer)
    answer(options.default)
  end
  jumps(function()
    t.keys("<Plug>(isolate-find)")
  end)

  local server = vim.lsp.get_clients({ name = "isolate" })[1]
  local params = { textDocument = vim.lsp.util.make_text_document_params() }
  local lenses = server:request_sync("textDocument/codeLens", params, input.patience_ms, 0).result
  local titles = vim.tbl_map(function(lens)
    return lens.command.title
  end, lenses)
  t.same(titles, { "Spot-check hypothesis", "Confirm", "Reject" })
  server:exec_cmd(lenses[2].command)
  t.await_mark("3 ✓ confirmed")
end

-- :Isolate from an empty editor, with verdicts given in a shell.
return function(t, input)
  t.setup()
  vim.fn.setqflist({}, " ", { title = "make", items = { { text = "someone else's" } } })
  t.find(function()
    vim.cmd("Isolate find --depth=index " .. input.name)
  end)
  t.await_mark("3 ? hypothesis")
  t.same(vim.fn.getqflist({ nr = 1, title = 0 }).title, "make")

  local id = vim.fn.getcompletion("Isolate confirm ", "cmdline")[1]
  t.same(vim.system({ input.server, "confirm", id }):wait().code, 0)
  t.await_mark("3 ✓ confirmed")
  vim.cmd("Isolate clear")
  t.await("the markers to go", function()
    return #t.marks() == 0
  end)

  vim.lsp.get_clients()[1]:stop()
  t.await("the server to stop", function()
    return #vim.lsp.get_clients() == 0
  end)
  t.edit(vim.fn.expand("%"))
  t.await_mark("3 ✓ confirmed")

  t.edit(input.caller)
  vim.fn.search(input.name)
  t.find(function()
    t.keys("viw<Plug>(isolate-find)")
  end)
  t.same(vim.fn.getqflist({ title = 0 }).title, "isolate: find " .. input.name)

  t.same(
    vim.fn.getcompletion("Isolate c", "cmdline"),
    { "changes", "check", "confirm", "clear", "chat", "cancel" }
  )
  t.same(vim.fn.getcompletion("Isolate review ma", "cmdline"), { input.caller })
  vim.cmd("Isolate fond")
  t.await_message('unknown subcommand "fond"')
  vim.cmd("Isolate find --depth=abyss x")
  t.await_message('not "abyss"')
end

-- Typing goes on while a model thinks, and the job can be cancelled.
return function(t, input)
  t.setup()
  t.edit(input.caller)
  vim.cmd("Isolate review")
  t.await("the statusline", function()
    return vim.startswith(require("isolate").statusline(), "isolate reviewing…")
  end)
  t.keys("otyped<Esc>")
  t.has(t.text(), "typed")
  vim.cmd("Isolate cancel")
  t.await("the job to end", function()
    return require("isolate").statusline() == ""
  end)
  t.await_message("cancelled: Reviewing")
end

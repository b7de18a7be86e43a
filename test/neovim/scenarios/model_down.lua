-- The model goes down after a review: one message says so, and the findings stay.
return function(t, input)
  t.setup()
  t.edit(input.target)
  vim.cmd("Isolate review")
  t.await_message("1 finding in the quickfix list")

  local settings = vim.tbl_extend("force", input.settings, { base_url = input.refusing })
  local server = vim.lsp.get_clients({ name = "isolate" })[1]
  server:notify("workspace/didChangeConfiguration", { settings = { isolate = settings } })
  local said = {}
  vim.notify = function(message)
    said[#said + 1] = message
  end
  vim.cmd("Isolate review")
  t.await_message("The earlier findings stay. See :help isolate-model")
  t.same(said, { said[1] })
  t.same({ said[1]:find("ISOLATE_"), (said[1]:find("doctor")) }, {})
  t.await_mark("4 ? hypothesis, high")

  vim.cmd("checkhealth isolate")
  t.await("the check of the model", function()
    return t.text():find("the model does not work")
  end)
end

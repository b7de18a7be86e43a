-- The model goes down after a review: one message says so, and the findings stay.
return function(t, input)
  t.setup()
  t.edit(input.target)
  vim.cmd("Isolate review")
  t.await_message("1 finding in the quickfix list")
  t.await_message(("Sent to the model: %s, %s"):format(input.caller, input.target))

  vim.cmd("Isolate model scripted nowhere")
  t.await_message("its http or https URL")
  vim.cmd("Isolate model scripted " .. input.refusing)
  t.await_message("the model does not work")
  t.has(t.notices(), "or choose another model. :Isolate model")

  local said = {}
  vim.notify = function(message)
    said[#said + 1] = message
  end
  local function says_once(command, part)
    said, require("isolate.messages").log = {}, {}
    vim.cmd(command)
    t.await_message(part)
    t.same(#said, 1)
    t.has(said[1], ":Isolate model")
    t.same({ said[1]:find("ISOLATE_"), (said[1]:find("doctor")) }, {})
    vim.cmd("Isolate log")
    t.has(t.text(), "No file was sent to the model")
    t.keys("q")
  end
  says_once("Isolate review", "The earlier findings stay.")
  t.await_mark("4 ? hypothesis, high")
  says_once("Isolate find --depth=deep " .. input.name, "was cut short")

  vim.cmd("checkhealth isolate")
  t.await("the check of the model", function()
    return t.text():find("the model does not work")
  end)

  vim.cmd("Isolate model scripted " .. input.settings.base_url)
  t.await_message("the model scripted works")
  t.same(vim.lsp.config.isolate.settings.isolate, input.settings)
end

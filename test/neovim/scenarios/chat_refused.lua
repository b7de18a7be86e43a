-- With no model, the chat says how to name one and gives the message back.
return function(t, input)
  t.setup()
  t.edit(input.caller)
  t.keys("V:Isolate chat<CR>what is this?<CR>")
  t.await_chat("model")
  t.same(t.text(), "what is this?")
  t.has(vim.wo.winbar, input.caller .. ":1-1")
end

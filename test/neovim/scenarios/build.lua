-- With no server on PATH, setup builds one and starts it.
return function(t, input)
  vim.env.PATH = table.concat(
    vim.tbl_filter(function(folder)
      return vim.fn.executable(folder .. "/isolate-ls") == 0
    end, vim.split(vim.env.PATH, ":")),
    ":"
  )
  t.setup({ build = false })
  t.await_message("run :Isolate build")

  vim.cmd.edit(input.caller)
  t.setup({})
  t.same(require("isolate").statusline(), "isolate building…")
  t.await("the build", function()
    return not require("isolate.binary").building
  end)
  t.same(require("isolate.messages").log[1]:sub(10), "built isolate-ls")
  t.find(function()
    vim.cmd("Isolate find " .. input.name)
  end)
end

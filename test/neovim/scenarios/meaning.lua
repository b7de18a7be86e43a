-- Search by meaning is offered once, shows while it is being prepared, and can be cancelled.
return function(t, input)
  local function count(part)
    return #vim.tbl_filter(function(message)
      return message:find(part, 1, true)
    end, require("isolate.messages").log)
  end
  t.setup()
  t.edit(input.caller)
  for round = 1, 2 do
    vim.cmd(("Isolate find %s %d"):format(input.question, round))
    t.await("the find to end", function()
      return count(" index: ") == round
    end)
  end
  t.await_message("MB from 127.0.0.1")
  t.has(t.notices(), "MB from 127.0.0.1")
  t.has(t.notices(), ":Isolate embed turns it on")

  t.keys(":Isolate embed<CR>")
  t.same(t.notices(), "")
  t.await("the statusline", function()
    return require("isolate").statusline():find("preparing…", 1, true)
  end)
  vim.cmd("Isolate cancel")
  t.await_message("cancelled: Preparing search by meaning")
  t.same(count(":Isolate embed turns it on"), 1)

  local server = vim.lsp.get_clients({ name = "isolate" })[1]
  server:notify("workspace/didChangeConfiguration", { settings = { isolate = input.endpoint } })
  local shown = {}
  vim.api.nvim_create_autocmd("LspProgress", {
    callback = function()
      shown[#shown + 1] = require("isolate").statusline()
    end,
  })
  vim.cmd("Isolate embed")
  t.await_message("search by meaning is on, and covers 2 files")
  t.has(table.concat(shown, "\n"), "preparing… 2/2")
end

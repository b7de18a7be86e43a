-- Runs the find code action with no plugin, and prints where it left the editor.

---@type {server: string, file: string, cursor: string, settings: table}
local input = vim.json.decode(arg[1])
local outcome = { progress = {} }

---@param what string
---@param condition fun(): any
local function await(what, condition)
  if not vim.wait(60000, condition, 10) then
    local log = table.concat(vim.fn.readfile(vim.lsp.log.get_filename()), "\n")
    error(("gave up waiting for %s\n%s\n%s"):format(what, vim.inspect(outcome), log))
  end
end

vim.lsp.config("isolate", {
  cmd = { input.server },
  root_markers = { ".git" },
  settings = { isolate = input.settings },
  on_exit = function(code)
    outcome.exit_code = code
  end,
})
vim.lsp.enable("isolate")

vim.api.nvim_create_autocmd("LspProgress", {
  callback = function(event)
    table.insert(outcome.progress, event.data.params.value.message)
  end,
})

-- The user picks the first entry: the action in the menu, and then the place,
-- should a busy machine make the answer late enough to be offered.
vim.ui.select = function(items, _, choose)
  if items[1].action then
    outcome.action = items[1].action.title
  end
  choose(items[1], 1)
end

vim.cmd.edit(vim.fn.fnameescape(input.file))
local origin = vim.api.nvim_get_current_buf()
await("the server to attach", function()
  return vim.lsp.get_clients({ bufnr = origin })[1]
end)

assert(vim.fn.search("\\V" .. input.cursor) > 0, "the text for the cursor is not in the file")
vim.lsp.buf.code_action()
await("the jump", function()
  return vim.api.nvim_get_current_buf() ~= origin
end)

outcome.file = vim.api.nvim_buf_get_name(0)
outcome.line, outcome.column = unpack(vim.api.nvim_win_get_cursor(0))
outcome.mode = vim.api.nvim_get_mode().mode
outcome.markers = vim.tbl_map(function(marker)
  return {
    column = marker.col,
    source = marker.source,
    severity = vim.diagnostic.severity[marker.severity],
    message = marker.message,
  }
end, vim.diagnostic.get(0, { lnum = outcome.line - 1 }))

vim.lsp.get_clients()[1]:stop()
await("the server to exit", function()
  return outcome.exit_code
end)
io.write(vim.json.encode(outcome))

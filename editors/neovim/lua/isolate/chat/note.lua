-- A note that the chat wrote, opened for the user to edit.
local input = require("isolate.chat.input")
local windows = require("isolate.chat.windows")

local M = {}

---@type integer?
local buffer

---Shows the note above the code. It takes the cursor only from an idle chat.
---@param uri string
---@param root string
function M.open(uri, root)
  buffer = vim.uri_to_bufnr(uri)
  -- One outside the repository must not count as a move to another.
  vim.b[buffer].isolate_chat = not vim.fs.relpath(root, vim.uri_to_fname(uri)) or nil
  vim.bo[buffer].modeline = false
  if vim.fn.win_gettype() == "command" or vim.fn.bufwinid(buffer) ~= -1 then
    return
  end
  local enters = vim.b.isolate_chat == true and input.text() == ""
  if enters then
    vim.cmd.stopinsert()
  end
  vim.api.nvim_open_win(buffer, enters, { split = "above", win = windows.code() or -1 })
end

---The next message starts from the file, so edits must reach it first.
function M.save()
  if buffer and vim.api.nvim_buf_is_loaded(buffer) then
    vim.api.nvim_buf_call(buffer, function()
      vim.cmd("silent update")
    end)
  end
  buffer = nil
end

return M

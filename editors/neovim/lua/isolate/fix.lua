-- Shows a review's suggested fix as a diff, and applies it once the user agrees.
local float = require("isolate.float")
local messages = require("isolate.messages")

---@alias isolate.Fix { uri: string, version: integer, edit: lsp.TextEdit, why: string }

local M = {}

local namespace = vim.api.nvim_create_namespace("isolate.fix")

---@param buffer integer
---@param fix isolate.Fix
---@return boolean
local function is_current(buffer, fix)
  if vim.lsp.util.buf_versions[buffer] ~= fix.version then
    messages.warn("the file has changed since the fix was offered: ask for the code action again")
    return false
  end
  return true
end

---The whole lines that an edit touches, before and after it.
---@param buffer integer
---@param edit lsp.TextEdit
---@return string[] before
---@return string[] after
local function sides(buffer, edit)
  local from, to = edit.range.start, edit.range["end"]
  local before = vim.api.nvim_buf_get_lines(buffer, from.line, to.line + 1, false)
  local first, last = before[1], before[to.line - from.line + 1] or ""
  local head = first:sub(1, vim.str_byteindex(first, "utf-16", from.character, false))
  local tail = last:sub(vim.str_byteindex(last, "utf-16", to.character, false) + 1)
  return before, vim.split(head .. edit.newText .. tail, "\r?\n")
end

---@param fix isolate.Fix
function M.preview(fix)
  local buffer = vim.uri_to_bufnr(fix.uri)
  if not is_current(buffer, fix) then
    return
  end
  local before, after = sides(buffer, fix.edit)
  local lines = { fix.why, "" }
  for _, side in ipairs({ { "- ", before }, { "+ ", after } }) do
    for _, line in ipairs(side[2]) do
      lines[#lines + 1] = side[1] .. line
    end
  end
  local diff = float.open(lines, "Suggested fix", "a apply · q close")
  for row = 3, #lines do
    local group = row - 2 <= #before and "Removed" or "Added"
    vim.api.nvim_buf_set_extmark(diff, namespace, row - 1, 0, { line_hl_group = group })
  end
  vim.keymap.set("n", "a", function()
    float.close()
    if is_current(buffer, fix) then
      vim.lsp.util.apply_text_edits({ fix.edit }, buffer, "utf-16")
    end
  end, { buffer = diff, nowait = true, desc = "Apply" })
end

return M

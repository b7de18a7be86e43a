-- What goes with the next message: a selection, and results of earlier jobs.
local text = require("isolate.text")

---@class isolate.Attachable
---@field id integer
---@field title string
---@field client_id integer

local M = {}

local KEPT = 16
local namespace = vim.api.nvim_create_namespace("isolate.chat.selection")

---@type isolate.Attachable[] The results that the servers still have, newest first.
M.recent = {}
---@type isolate.Attachable[]
local chosen = {}
---@type { buffer: integer, mark: integer }? The mark shows the selection, and follows edits.
local selection

---@param result isolate.Attachable
function M.offer(result)
  table.insert(M.recent, 1, result)
  M.recent[KEPT + 1] = nil
end

---@param result isolate.Attachable
function M.add(result)
  if not vim.list_contains(chosen, result) then
    chosen[#chosen + 1] = result
  end
end

local function unselect()
  if selection and vim.api.nvim_buf_is_valid(selection.buffer) then
    vim.api.nvim_buf_clear_namespace(selection.buffer, namespace, 0, -1)
  end
  selection = nil
end

function M.clear()
  unselect()
  chosen = {}
end

---A restarted server numbers its results afresh.
---@param client_id integer
function M.forget(client_id)
  local function is_kept(result)
    return result.client_id ~= client_id
  end
  M.recent, chosen = vim.tbl_filter(is_kept, M.recent), vim.tbl_filter(is_kept, chosen)
end

---@param buffer integer
---@param lines [integer, integer]
function M.select(buffer, lines)
  unselect()
  local last = vim.api.nvim_buf_get_lines(buffer, lines[2] - 1, lines[2], true)[1]
  local options = { end_row = lines[2] - 1, end_col = #last, hl_group = "IsolateChatSelection" }
  selection = {
    buffer = buffer,
    mark = vim.api.nvim_buf_set_extmark(buffer, namespace, lines[1] - 1, 0, options),
  }
end

---@return integer? buffer
---@return integer? first From 1.
---@return integer? last
local function selected()
  if selection and vim.api.nvim_buf_is_loaded(selection.buffer) then
    local options = { details = true }
    local mark =
      vim.api.nvim_buf_get_extmark_by_id(selection.buffer, namespace, selection.mark, options)
    if mark[1] then
      return selection.buffer, mark[1] + 1, mark[3].end_row + 1
    end
  end
end

---@return string
function M.label()
  local buffer, first, last = selected()
  local labels = vim.tbl_map(function(result)
    return text.clip(result.title, 32)
  end, chosen)
  if buffer then
    local name = vim.fs.basename(vim.api.nvim_buf_get_name(buffer))
    table.insert(labels, 1, text.one_line(("%s:%d-%d"):format(name, first, last)))
  end
  return #labels > 0 and "+ " .. table.concat(labels, " + ") or ""
end

---The attachments as fields of the request.
---@return { uri?: string, range?: lsp.Range, attach: integer[] }
function M.params()
  local buffer, first, last = selected()
  return {
    uri = buffer and vim.uri_from_bufnr(buffer),
    range = buffer and text.range_of({ first, last }),
    attach = vim.tbl_map(function(result)
      return result.id
    end, chosen),
  }
end

return M

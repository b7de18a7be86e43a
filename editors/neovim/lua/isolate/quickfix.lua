-- One quickfix list of findings, kept in step with their states.
local findings = require("isolate.findings")

local M = {}

local MAX_HEIGHT = 8

---@type integer? The ID of our list.
local list

---@param marker isolate.Marker
---@return vim.quickfix.entry
local function entry(marker)
  local item = vim.lsp.util.locations_to_items({ marker.focus }, "utf-16")[1]
  return {
    filename = vim.fn.fnamemodify(item.filename, ":."),
    lnum = item.lnum,
    col = item.col,
    text = findings.line(marker),
    user_data = { isolate = { id = marker.id, client_id = marker.client_id } },
  }
end

---@param item table An item as getqflist() gives it.
---@return isolate.Marker?
local function marker_of(item)
  local key = type(item.user_data) == "table" and item.user_data.isolate
  return key and findings.get(key.id, key.client_id) or nil
end

---Replaces our list if it is the current one, and never anyone else's.
---@param title string
---@param markers isolate.Marker[]
function M.fill(title, markers)
  local ours = vim.fn.getqflist({ id = 0 }).id == list
  local what = { title = "isolate: " .. title, items = vim.tbl_map(entry, markers) }
  what.nr = not ours and "$" or nil
  vim.fn.setqflist({}, ours and "r" or " ", what)
  list = vim.fn.getqflist({ id = 0 }).id
end

---Opens the window, as high as its wrapped lines need, and leaves the cursor where it is.
function M.open()
  local window = vim.api.nvim_get_current_win()
  vim.cmd("botright copen 1")
  local rows =
    vim.api.nvim_win_text_height(0, { end_row = math.min(vim.fn.line("$"), MAX_HEIGHT) - 1 })
  vim.api.nvim_win_set_height(0, math.min(rows.all, MAX_HEIGHT))
  vim.api.nvim_set_current_win(window)
end

---Rewrites the entries, and drops those whose findings are gone.
function M.refresh()
  local current = list and vim.fn.getqflist({ id = list, items = 0, idx = 0 })
  if not current or current.id ~= list then
    return
  end
  local items = {}
  for _, item in ipairs(current.items) do
    local marker = marker_of(item)
    items[#items + 1] = marker and entry(marker)
  end
  local index = math.min(current.idx, #items)
  vim.fn.setqflist({}, "r", { id = list, items = items, idx = index > 0 and index or nil })
end

---The finding on the cursor's line, in the quickfix window.
---@return isolate.Marker?
function M.at_cursor()
  local item = vim.fn.win_gettype() == "quickfix" and vim.fn.getqflist()[vim.fn.line(".")]
  return item and marker_of(item) or nil
end

return M

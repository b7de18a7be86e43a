-- The findings that each server last reported, and how they read.
local text = require("isolate.text")

---@class isolate.Place
---@field path string
---@field start_line integer
---@field end_line integer
---@field symbol string
---@field location lsp.Location

---@class isolate.Marker: isolate.Place
---@field id string
---@field job "find"|"review"|"ask"|"run"
---@field state "hypothesis"|"confirmed"|"rejected"|"stale"
---@field confidence "high"|"medium"|"low"
---@field severity? "high"|"medium"|"low"
---@field step? integer Its place in a trace.
---@field link? "call"|"dispatch"|"unverified"
---@field question string
---@field why string
---@field note? string
---@field focus lsp.Location
---@field rivals isolate.Place[]
---@field callers isolate.Place[]
---@field client_id integer Set by the plugin.

local M = {}

M.icons = { hypothesis = "?", confirmed = "✓", stale = "~", rejected = "✗" }

---@type table<integer, isolate.Marker[]>
local by_client = {}

---@param client_id integer
---@param markers isolate.Marker[]
---@return isolate.Marker[]
function M.adopt(client_id, markers)
  for _, marker in ipairs(markers) do
    marker.client_id = client_id
  end
  return markers
end

---@param client_id integer
---@param groups { markers: isolate.Marker[] }[]
function M.set(client_id, groups)
  by_client[client_id] = {}
  for _, group in ipairs(groups) do
    vim.list_extend(by_client[client_id], M.adopt(client_id, group.markers))
  end
end

---@return isolate.Marker[]
function M.all()
  local all = {}
  for _, markers in vim.spairs(by_client) do
    vim.list_extend(all, markers)
  end
  return all
end

---@param id string
---@param client_id? integer
---@return isolate.Marker?
function M.get(id, client_id)
  return vim.iter(client_id and by_client[client_id] or M.all()):find(function(marker)
    return marker.id == id
  end)
end

---@param buffer integer
---@return isolate.Marker[]
function M.in_buffer(buffer)
  -- One file has several spellings as a URI, and one as a path.
  local name = vim.uri_to_fname(vim.uri_from_bufnr(buffer))
  return vim.tbl_filter(function(marker)
    return vim.fs.normalize(vim.uri_to_fname(marker.location.uri)) == vim.fs.normalize(name)
  end, M.all())
end

---Those marked on the cursor's line, else those around it.
---@return isolate.Marker[]
function M.at_cursor()
  local line = vim.fn.line(".") - 1
  local around = vim.tbl_filter(function(marker)
    return marker.location.range.start.line <= line and line <= marker.location.range["end"].line
  end, M.in_buffer(0))
  local marked_here = vim.tbl_filter(function(marker)
    return marker.focus.range.start.line == line
  end, around)
  return marked_here[1] and marked_here or around
end

---The highlight group of a marker's sign.
---@param marker isolate.Marker
---@return string
function M.highlight(marker)
  local word = marker.state == "hypothesis" and marker.severity or marker.state
  return "Isolate" .. word:gsub("^%l", string.upper)
end

---A marker's state and why it stands there.
---@param marker isolate.Marker
---@return string
function M.summary(marker)
  local is_weak = marker.state == "hypothesis"
    and marker.job == "find"
    and marker.confidence == "low"
  local label = (is_weak and "weak guess" or marker.state)
    .. (marker.severity and ", " .. marker.severity or "")
  if marker.step then
    local standing = marker.link == "unverified" and "unverified" or label
    label = ("step %d, %s"):format(marker.step, marker.state == "hypothesis" and standing or label)
  end
  -- Once a find is confirmed, what it answers matters more than why it was picked.
  local details = { stale = marker.note, confirmed = marker.job == "find" and marker.question }
  return text.one_line(label .. ": " .. (details[marker.state] or marker.why))
end

---@param marker isolate.Marker
---@return string
function M.line(marker)
  local symbol = marker.symbol ~= "" and text.one_line(marker.symbol) .. " · " or ""
  return M.icons[marker.state] .. " " .. symbol .. M.summary(marker)
end

return M

-- A definition's callers, callees, implementations and tests, in the quickfix list.
local client = require("isolate.client")
local messages = require("isolate.messages")
local quickfix = require("isolate.quickfix")

---@alias isolate.Start { uri?: string, position?: lsp.Position, target?: string, branch?: string }

---@class isolate.WalkRow
---@field label string
---@field text? string
---@field branch? string
---@field guess? boolean
---@field location? lsp.Location
---@field rows? isolate.WalkRow[]
---@field next? isolate.Start
---@field from? isolate.Start

local M = {}

---Where to start: the typed name, the entry in the quickfix window, or the cursor.
---@param typed string
---@return isolate.Start?
function M.start_of(typed)
  local item = vim.fn.win_gettype() == "quickfix" and vim.fn.getqflist()[vim.fn.line(".")]
  local marker = quickfix.at_cursor()
  if typed ~= "" then
    return { uri = client.uri(), target = typed }
  elseif marker then
    return { uri = marker.focus.uri, target = marker.id }
  elseif item and type(item.user_data) == "table" then
    return item.user_data.isolate_from
  end
  local uri = client.uri()
  return uri and { uri = uri, position = vim.lsp.util.make_position_params(0, "utf-16").position }
end

---@param row isolate.WalkRow
---@param heading? string
---@return vim.quickfix.entry
local function entry(row, heading)
  local words = { heading and heading .. ":" or "", row.label, row.text and "│ " .. row.text }
  local item = vim.lsp.util.locations_to_items({ row.location }, "utf-16")[1]
  return {
    filename = vim.fn.fnamemodify(item.filename, ":."),
    lnum = item.lnum,
    col = item.col,
    text = vim.trim((row.guess and "? guess, " or "") .. table.concat(words, " ")),
    user_data = { isolate_from = row.from },
  }
end

---Each step is a list of its own, so that :colder goes back.
---@param step { title: string, rows: isolate.WalkRow[] }
local function show(step)
  local items, remarks = {}, {}
  for _, row in ipairs(step.rows) do
    items[#items + 1] = row.location and entry(row) or nil
    remarks[#remarks + 1] = not row.location and not row.branch and row.label or nil
    for _, below in ipairs(row.rows or {}) do
      items[#items + 1] = below.location and entry(below, row.label) or nil
    end
  end
  if #items > 0 then
    vim.fn.setqflist({}, " ", { title = "isolate: references of " .. step.title, items = items })
    if vim.fn.mode(true) == "n" then
      quickfix.open()
    end
  elseif step.title ~= "" then
    remarks[#remarks + 1] = "nothing was found to refer to " .. step.title
  end
  if #remarks > 0 then
    messages.info(table.concat(remarks, " "))
  end
end

---@param from isolate.Start
function M.start(from)
  client.request("isolate/walk", from, function(step, server)
    local callees = vim.iter(step.rows):find(function(row)
      return row.branch == "callees"
    end)
    if not callees then
      show(step)
      return
    end
    client.request("isolate/walk", callees.next, function(further)
      callees.rows = further.rows
      show(step)
    end, server)
  end)
end

return M

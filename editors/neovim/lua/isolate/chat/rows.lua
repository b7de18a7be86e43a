-- How each event but the answer itself reads in the chat buffer.
local explorer = require("isolate.chat.explorer")
local findings = require("isolate.findings")
local text = require("isolate.text")

---@class isolate.ChatEvent
---@field kind string The server's kinds, and "error".
---@field text string
---@field token? integer
---@field job? integer
---@field name? string
---@field folder? string
---@field uri? string
---@field markers? isolate.Marker[]
---@field receipt? string
---@field page? isolate.Page
---@field cache? isolate.Cache
---@field result? { status: string, answer: string }

---@class isolate.Target What a line leads to.
---@field marker? isolate.Marker
---@field links? isolate.Link[]
---@field location? lsp.Location

---A line, in pieces of text and highlight. The first may say where the line leads.
---@alias isolate.Row [string, string?, isolate.Target?][]

local M = {}

M.PROMPT = "❯ "

---@param lines string
---@param highlight string
---@param target? isolate.Target
---@return isolate.Row[]
local function plain(lines, highlight, target)
  return vim.tbl_map(function(line)
    return { { line, highlight, target } }
  end, vim.split(lines, "\n", { trimempty = true }))
end

---@param marker isolate.Marker
---@return isolate.Row[]
local function finding(marker)
  local target = { marker = marker }
  local place = text.one_line(("%s:%d"):format(marker.path, marker.start_line))
  return {
    {
      { "  " .. findings.icons[marker.state] .. " " .. place, findings.highlight(marker), target },
      { " " .. text.one_line(marker.symbol), "IsolateChatText" },
    },
    { { "    " .. findings.summary(marker), "IsolateChatText", target } },
  }
end

---@param event isolate.ChatEvent
local function aside(event)
  local target = event.uri and { location = text.location(event.uri, 1) }
  return plain(event.text, "IsolateChatAside", target)
end

---@type table<string, fun(event: isolate.ChatEvent, width: integer): isolate.Row[]>
M.by_kind = { notice = aside, note = aside, switched = aside }

function M.by_kind.typed(event)
  return plain(M.PROMPT .. event.text:gsub("\n", "\n  "), "IsolateChatYou")
end

function M.by_kind.error(event)
  return plain(event.text, "IsolateChatError")
end

function M.by_kind.cache(event, width)
  return #event.cache.turns > 0 and explorer.rows(event.cache, width) or aside(event)
end

---A table that is too wide has its first column on a line of its own.
function M.by_kind.listing(event, width)
  local rows = plain(event.text, "IsolateChatText")
  local too_wide = vim.iter(rows):any(function(row)
    return vim.fn.strdisplaywidth(row[1][1]) > width
  end)
  return too_wide and plain(event.text:gsub("([^%s])  +([^\n]*)", "%1\n    %2"), "IsolateChatText")
    or rows
end

function M.by_kind.result(event)
  local rows = plain("▸ " .. text.one_line(event.text), "IsolateChatJob")
  if event.page then -- it opens with the title too
    return vim.list_extend(
      rows,
      plain(event.page.text, "IsolateChatText", { links = event.page.links }),
      2
    )
  end
  local verdict = ({ not_found = "Not found. ", partial = "Cut short. " })[event.result.status]
    or ""
  local answer = text.one_line(verdict .. event.result.answer)
  vim.list_extend(rows, answer ~= "" and plain("  " .. answer, "IsolateChatText") or {})
  for _, marker in ipairs(event.markers) do
    vim.list_extend(rows, finding(marker))
  end
  return vim.list_extend(rows, plain("  " .. event.receipt, "IsolateChatAside"))
end

return M

-- What happens on screen when a job ends.
local findings = require("isolate.findings")
local messages = require("isolate.messages")
local options = require("isolate.options")
local quickfix = require("isolate.quickfix")
local text = require("isolate.text")

---@class isolate.Ending
---@field job "find"|"review"|"ask"|"map"|"run"|"fleet"
---@field question string
---@field prompt boolean
---@field markers isolate.Marker[]
---@field leading integer How many of the markers are more than weak guesses.
---@field problem? isolate.Notice
---@field page? isolate.Page
---@field receipt string
---@field outside_location? lsp.Location Where another server found a name from outside the workspace.
---@field result { status: string, answer: string, map?: isolate.Map, outside?: table, receipt: isolate.Receipt }

---@alias isolate.Receipt { sent: string[]|vim.NIL|nil }

local M = {}

---@param location lsp.Location
function M.jump(location)
  if vim.fn.win_gettype() == "quickfix" then
    vim.cmd.wincmd("p")
  end
  local start = location.range.start
  local cursor = { uri = location.uri, range = { start = start, ["end"] = start } }
  vim.lsp.util.show_document(cursor, "utf-16", { focus = true })
end

---@param ending isolate.Ending
---@param jumped boolean
---@return string
local function summary(ending, jumped)
  local result, count = ending.result, #ending.markers
  local listed = ("%d finding%s"):format(count, count == 1 and "" or "s")
  local parts = { listed .. ((jumped or count == 0) and "" or " in the quickfix list") }
  if count == 0 and (ending.job ~= "find" or result.outside) then
    parts = {} -- the answer says what was done
  elseif result.status == "not_found" and count > 0 then
    parts = { "nothing fits; the nearest guesses are in the quickfix list" }
  end
  local is_on_page = ending.page and ending.page.markdown and count > 0
  parts[#parts + 1] = result.answer ~= "" and not is_on_page and result.answer or nil
  return table.concat(parts, " · ")
end

---@param receipt isolate.Receipt
---@return string
local function what_was_sent(receipt)
  local sent = type(receipt.sent) == "table" and receipt.sent or {}
  return #sent > 0 and "Sent to the model: " .. table.concat(sent, ", ")
    or "No file was sent to the model"
end

---Moves the cursor only for a prompt answer to a find, and windows only in Normal mode.
---@param ending isolate.Ending
---@param client_id integer
function M.show(ending, client_id)
  local markers = findings.adopt(client_id, ending.markers)
  local at_rest = vim.fn.mode(true) == "n" and vim.fn.win_gettype() ~= "command"
  local jumps = at_rest
    and ending.prompt
    and ending.job == "find"
    and ending.result.status ~= "not_found"
    and #markers > 0
    and vim.fn.win_gettype() ~= "popup"
    and not vim.wo.winfixbuf
  if #markers > 0 then
    quickfix.fill(
      ("%s %s"):format(ending.job, text.clip(text.one_line(ending.question), 60)),
      markers
    )
  end
  if jumps then
    M.jump(markers[1].focus)
  end
  if ending.outside_location and at_rest and ending.prompt then
    M.jump(ending.outside_location)
  elseif ending.result.map then
    require("isolate.map").show(ending.result.map, ending.page.root, client_id, at_rest)
  elseif ending.page then
    require("isolate.page").show(ending.job, ending.page, client_id, at_rest)
  elseif at_rest and ending.job == "run" then
    require("isolate.page").drop("run") -- the last failure is over
  elseif at_rest and options.current.open_quickfix and ending.leading > (jumps and 1 or 0) then
    quickfix.open()
  end
  messages.record(ending.receipt .. " · " .. what_was_sent(ending.result.receipt))
  local waits = ending.page and not at_rest and (" · see :sbuffer isolate://" .. ending.job) or ""
  if ending.problem then
    messages.relay(ending.problem)
  else
    messages.info(summary(ending, jumps) .. waits)
  end
end

return M

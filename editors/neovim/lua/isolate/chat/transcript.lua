-- The conversation as it reads in the chat buffer.
local findings = require("isolate.findings")
local page = require("isolate.page")
local rows_of = require("isolate.chat.rows").by_kind
local text = require("isolate.text")
local windows = require("isolate.chat.windows")

local M = {}

local LONG_LINE_BYTES = 4000

local colours = vim.api.nvim_create_namespace("isolate.chat")
local activity = vim.api.nvim_create_namespace("isolate.chat.activity")

---@type table<integer, isolate.Target> By line. Lines are only ever added at the end.
local targets = {}
---Whether the last line is an answer that may go on.
local streaming = false
---Pieces of the answer that are not in the buffer yet, and how many bytes more may wait.
---@type string[], number
local waiting, patience = {}, 0
---How many lines the conversation has.
local length = 0
---What follows them: the steps under way, or an empty line. A cursor there
---keeps the end of even a long paragraph in view.
local tail = { "" }

---@param window integer
local function scroll(window)
  vim.api.nvim_win_set_cursor(window, { length + #tail, 0 })
end

---Replaces the lines from first on. Windows whose cursor was in the tail stay there.
---@param first integer From 0.
---@param lines string[]
local function write(first, lines)
  local buffer = assert(windows.buffer("chat"))
  local following = vim.tbl_filter(function(window)
    return vim.fn.line(".", window) > length
  end, vim.fn.win_findbuf(buffer))
  length = first + #lines
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, first, -1, false, vim.list_extend(lines, tail))
  vim.bo[buffer].modifiable = false
  local span = { id = 1, end_row = length + #tail, hl_group = "IsolateChatAside" }
  vim.api.nvim_buf_set_extmark(buffer, activity, length, 0, span)
  vim.iter(following):each(scroll)
end

---@param row integer From 0.
---@return string
local function line_at(row)
  return vim.api.nvim_buf_get_lines(assert(windows.buffer("chat")), row, row + 1, true)[1]
end

---Adds a paragraph, and returns its first row.
---@param lines string[]
---@return integer
local function paragraph(lines)
  local first = length
  while first > 0 and line_at(first - 1) == "" do
    first = first - 1
  end
  local gap = first > 0 and { "" } or {}
  local row = first + #gap
  write(first, vim.list_extend(gap, lines))
  streaming = false
  return row
end

---Adds a paragraph that is not Markdown.
---@param rows isolate.Row[]
local function block(rows)
  local lines, marks = {}, {}
  for index, row in ipairs(rows) do
    lines[index] = ""
    for _, piece in ipairs(row) do
      marks[#marks + 1] = {
        index,
        #lines[index],
        { end_col = #lines[index] + #piece[1], hl_group = { "IsolatePlain", piece[2] } },
      }
      lines[index] = lines[index] .. piece[1]
    end
  end
  local first = paragraph(lines)
  for _, mark in ipairs(marks) do
    vim.api.nvim_buf_set_extmark(
      windows.buffer("chat"),
      colours,
      first + mark[1] - 1,
      mark[2],
      mark[3]
    )
    targets[first + mark[1]] = rows[mark[1]][1][3]
  end
end

---A line is rewritten whole, so a very long one grows in steps that are a share
---of its length. Piece by piece, the time would grow with that length's square.
local function flush()
  if #waiting > 0 and windows.buffer("chat") then
    local lines = vim.split(line_at(length - 1) .. table.concat(waiting), "\n")
    patience = (#lines[#lines] - LONG_LINE_BYTES) / 16
    write(length - 1, lines)
  end
  waiting = {}
end

---@param piece string
local function stream(piece)
  if streaming then
    waiting[#waiting + 1], patience = piece, patience - #piece
    if patience <= 0 or piece:find("\n", 1, true) then
      flush()
    end
  elseif piece:find("%S") then
    paragraph(vim.split(piece:gsub("^\n+", ""), "\n"))
    streaming, patience = true, 0
  end
end

---@param event isolate.ChatEvent
function M.show(event)
  if not windows.buffer("chat") then
    return
  end
  if event.kind == "text" then
    stream(event.text)
  elseif rows_of[event.kind] then
    flush()
    block(rows_of[event.kind](event, vim.api.nvim_win_get_width(windows.window("chat") or 0)))
  end
end

---Shows what is under way below the text.
---@param lines string[]
function M.set_activity(lines)
  tail = { "", unpack(lines) }
  if #lines == 0 then -- the turn is over
    flush()
  end
  if windows.buffer("chat") then
    write(length, {})
  end
end

---Scrolls the chat's window to its end, where it then stays.
function M.follow()
  if windows.window("chat") then
    scroll(windows.window("chat"))
  end
end

function M.clear()
  targets, streaming, length, waiting = {}, false, 0, {}
  if windows.buffer("chat") then
    vim.api.nvim_buf_clear_namespace(windows.buffer("chat"), -1, 0, -1)
    write(0, {})
  end
end

---The finding on the cursor's line, as it stands now.
---@return isolate.Marker?
function M.marker_at_cursor()
  local marker = vim.api.nvim_get_current_buf() == windows.buffer("chat")
    and (targets[vim.fn.line(".")] or {}).marker
  return marker and (findings.get(marker.id) or marker) or nil
end

---Where the cursor's line leads: a finding, a note, or a path:line that an answer names.
---@param root string
---@return lsp.Location?
function M.location_at_cursor(root)
  local marker, target = M.marker_at_cursor(), targets[vim.fn.line(".")] or {}
  if marker or target.location then
    return marker and marker.focus or target.location
  end
  local links = {}
  for path, line in vim.fn.getline("."):gmatch("([^%s`*'\"(%[]+):(%d+)") do
    local file = vim.fs.joinpath(root, path)
    if vim.fs.relpath(root, file) and vim.fn.filereadable(file) == 1 then
      local location = text.location(vim.uri_from_fname(file), math.max(tonumber(line), 1))
      links[#links + 1] = { label = path .. ":" .. line, location = location }
    end
  end
  return page.link_at_cursor(target.links or links)
end

return M

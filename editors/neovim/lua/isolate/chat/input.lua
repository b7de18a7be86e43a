-- The buffer where a message is typed: its text, history and completion.
local client = require("isolate.client")
local windows = require("isolate.chat.windows")

local M = {}

---@type { name: string, arguments: string, summary: string }[] The server's slash commands.
M.commands = {}

---@type string[] What was sent, oldest first.
local history = {}
---Where Up and Down have got to, and the text that was there before them.
local position, draft = 1, ""

---@return string
function M.text()
  local buffer = windows.buffer("message")
  local lines = buffer and vim.api.nvim_buf_get_lines(buffer, 0, -1, false) or {}
  return vim.trim(table.concat(lines, "\n"))
end

---@param text string
function M.set(text)
  local buffer, lines = windows.buffer("message"), vim.split(text, "\n")
  if buffer then
    vim.api.nvim_buf_set_lines(buffer, 0, -1, false, lines)
  end
  if windows.window("message") then
    vim.api.nvim_win_set_cursor(windows.window("message"), { #lines, #lines[#lines] })
  end
  windows.fit()
end

---@param text string
function M.remember(text)
  if text ~= "" and text ~= history[#history] then
    history[#history + 1] = text
  end
  position = #history + 1
end

---@param step -1|1
function M.recall(step)
  draft = position > #history and M.text() or draft
  if position + step >= 1 and position + step <= #history + 1 then
    position = position + step
    M.set(history[position] or draft)
  end
end

---@return string
local function before_cursor()
  return vim.fn.getline("."):sub(1, vim.fn.col(".") - 1)
end

---The command or agent that is being typed as the first word.
---@return string?
function M.lead()
  return vim.fn.line(".") == 1 and before_cursor():match("^[/@]%S*$") or nil
end

---Whether a completion is selected that is not in the text yet.
---@return boolean
function M.is_choosing()
  local menu = vim.fn.complete_info({ "selected", "items" })
  local item = menu.items[menu.selected + 1]
  return item ~= nil and not vim.endswith(before_cursor(), item.word)
end

function M.complete()
  local lead, items = M.lead() or "", {}
  for _, command in ipairs(M.commands) do
    local word = "/" .. command.name
    items[#items + 1] =
      { word = word, abbr = word .. " " .. command.arguments, menu = command.summary }
  end
  for _, agent in ipairs(vim.startswith(lead, "@") and client.agents() or {}) do
    items[#items + 1] = { word = agent }
  end
  vim.fn.complete(
    1,
    vim.tbl_filter(function(item)
      return vim.startswith(item.word, lead)
    end, items)
  )
end

return M

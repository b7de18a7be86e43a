-- Tells the user things without raising a hit-enter prompt, which would swallow
-- typing. What does not fit on the line is kept for :Isolate log.
local text = require("isolate.text")

local M = {}

local KEPT = 50
local READING_MS = 1000
local PREFIX, MORE = "isolate: ", " :Isolate log"

---@type string[] Newest first.
M.log = {}

local last = { text = "", level = vim.log.levels.INFO, time = -math.huge }

---@param message string
function M.record(message)
  table.insert(M.log, 1, os.date("%H:%M:%S ") .. text.one_line(message))
  M.log[KEPT + 1] = nil
end

---Whether vim.notify is Neovim's own, which has only the command line.
---@return boolean
local function on_command_line()
  return type(vim.notify) == "function"
    and debug.getinfo(vim.notify, "S").source:find("vim[/\\]_.*editor") ~= nil
end

local colours = { [vim.log.levels.ERROR] = "ErrorMsg", [vim.log.levels.WARN] = "WarningMsg" }

---@param message string
---@return boolean
local function fits(message)
  return vim.fn.strdisplaywidth(PREFIX .. message) <= vim.v.echospace
end

---@param message string
---@param level integer
local function echo(message, level)
  if vim.fn.getcmdtype() ~= "" then
    vim.api.nvim_create_autocmd("CmdlineLeave", {
      once = true,
      callback = vim.schedule_wrap(function()
        echo(message, level)
      end),
    })
    return
  end
  if not fits(message) then
    message = text.clip(message, vim.v.echospace - #PREFIX - #MORE) .. MORE
  end
  vim.cmd.redraw()
  vim.api.nvim_echo({ { PREFIX .. message, colours[level] } }, true, {})
end

---@param message string
---@param level integer
---@param has_remedy? boolean
function M.say(message, level, has_remedy)
  M.record(message)
  message = text.one_line(message)
  if not on_command_line() then
    vim.notify(message, level, { title = "isolate" })
    return
  end
  -- A message would wipe out one that there was no time to read.
  local is_soon = vim.uv.now() - last.time < READING_MS
  local joined = is_soon and message .. " · " .. last.text or message
  if (has_remedy or colours[level]) and not fits(joined) then
    require("isolate.notice").show(message, colours[level])
    return
  end
  message, level = joined, is_soon and math.max(level, last.level) or level
  last = { text = message, level = level, time = vim.uv.now() }
  echo(message, level)
end

---What stands in for the buttons that other editors give a message.
local hints = {
  ["isolate.chooseModel"] = ":Isolate model NAME [URL] chooses one",
  ["isolate.embed"] = ":Isolate embed turns it on",
  ["isolate.undo"] = ":Isolate undo brings it back",
}

local levels = { vim.log.levels.ERROR, vim.log.levels.WARN }

---@alias isolate.Notice { type: integer, message: string, commands?: lsp.Command[] }

---Shows a message of the server's.
---@param notice isolate.Notice
function M.relay(notice)
  local parts = { (notice.message:gsub("^isolate: ", "")) }
  for _, command in ipairs(notice.commands or {}) do
    parts[#parts + 1] = hints[command.command]
  end
  M.say(table.concat(parts, " "), levels[notice.type] or vim.log.levels.INFO, #parts > 1)
end

---For a note that the next message may wipe out.
---@param message string
function M.in_passing(message)
  echo(message, vim.log.levels.INFO)
end

---@param message string
function M.info(message)
  M.say(message, vim.log.levels.INFO)
end

---@param message string
function M.warn(message)
  M.say(message, vim.log.levels.WARN)
end

---@param message string
function M.error(message)
  M.say(message, vim.log.levels.ERROR)
end

return M

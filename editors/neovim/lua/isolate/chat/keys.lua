-- The chat's buffers and what their keys do.
local attachments = require("isolate.chat.attachments")
local chat = require("isolate.chat")
local input = require("isolate.chat.input")
local messages = require("isolate.messages")
local transcript = require("isolate.chat.transcript")
local turn = require("isolate.chat.turn")
local windows = require("isolate.chat.windows")

local M = {}

---@param buffer integer
---@return fun(modes: string|string[], key: string, description: string, act: string|function)
local function mapper(buffer)
  return function(modes, key, description, act)
    vim.keymap.set(modes, key, act, { buffer = buffer, nowait = true, desc = description })
  end
end

---Types a key as if it had no mapping.
---@param key string
local function pass(key)
  vim.api.nvim_feedkeys(vim.keycode(key), "in", false)
end

local function interrupt()
  if turn.current then
    turn.current.cancel()
  elseif attachments.label() ~= "" then
    attachments.clear()
    chat.draw_bars()
  else
    vim.cmd.stopinsert()
  end
end

local function jump()
  local location = transcript.location_at_cursor(chat.root() or vim.fn.getcwd())
  if location then
    windows.leave()
    require("isolate.results").jump(location)
  else
    messages.in_passing("there is no place on this line")
  end
end

local function create_chat()
  local buffer = windows.create("chat")
  vim.bo[buffer].filetype, vim.bo[buffer].undolevels = "markdown", -1
  transcript.clear()
  local map = mapper(buffer)
  map("n", "<CR>", "Go to the place on this line", jump)
  map("n", "K", "Spot-check this finding", "<Cmd>Isolate check<CR>")
  map("n", "<C-c>", "Cancel the turn", interrupt)
  map("n", "q", "Close", windows.close)
  for _, key in ipairs({ "i", "a", "o", "A" }) do
    map("n", key, "Type a message", "<Cmd>Isolate chat<CR>")
  end
  for key, flags in pairs({ ["[["] = "bsW", ["]]"] = "sW" }) do
    map("n", key, "Go to the next message that way", function()
      vim.fn.search("^" .. require("isolate.chat.rows").PROMPT, flags)
    end)
  end
end

local function create_message()
  local buffer = windows.create("message")
  vim.bo[buffer].filetype = "isolate-message"
  vim.api.nvim_create_autocmd(
    { "TextChanged", "TextChangedI" },
    { buffer = buffer, callback = windows.fit }
  )
  local map = mapper(buffer)
  map({ "n", "i" }, "<CR>", "Send", function()
    if input.is_choosing() then
      pass("<C-y>")
      return
    end
    chat.send(input.text(), function()
      input.set("")
    end)
  end)
  map("i", "<S-CR>", "New line", "<C-j>")
  map("i", "<Tab>", "Complete a command or an agent", function()
    if vim.fn.pumvisible() == 0 and input.lead() then
      input.complete()
    else
      pass(vim.fn.pumvisible() == 1 and "<C-n>" or "<Tab>")
    end
  end)
  for key, step in pairs({ ["<Up>"] = -1, ["<Down>"] = 1 }) do
    map({ "n", "i" }, key, "Recall a message", function()
      if vim.fn.pumvisible() == 0 and vim.fn.line(".") == (step < 0 and 1 or vim.fn.line("$")) then
        input.recall(step)
      else
        pass(key)
      end
    end)
  end
  map({ "n", "i" }, "<C-c>", "Cancel the turn, or drop the attachments", interrupt)
  map("n", "q", "Close", windows.close)
end

---Makes whichever buffer is missing.
function M.create_buffers()
  if not windows.buffer("chat") then
    create_chat()
  end
  if not windows.buffer("message") then
    create_message()
  end
end

return M

-- The conversation that this editor holds: opening it, sending, and following its switches.
local attachments = require("isolate.chat.attachments")
local client = require("isolate.client")
local findings = require("isolate.findings")
local input = require("isolate.chat.input")
local messages = require("isolate.messages")
local note = require("isolate.chat.note")
local transcript = require("isolate.chat.transcript")
local turn = require("isolate.chat.turn")
local windows = require("isolate.chat.windows")

local M = {}

local WELCOME = "Ask about this code. Subagents do the reading, so the conversation stays small.\n"
  .. "/help lists the commands, and :help isolate-chat the keys."

---@type { name?: string, folder?: string, server?: vim.lsp.Client }
local held = {}

---@return string?
function M.root()
  return held.folder and vim.uri_to_fname(held.folder)
end

function M.draw_bars()
  local attached = attachments.label()
  windows.set_bar("chat", "isolate " .. (held.name or "chat"), vim.fs.basename(M.root()) or "")
  if attached == "" then
    windows.set_bar("message", "message", "Enter sends · Ctrl-J new line")
  else
    windows.set_bar("message", attached, "Ctrl-C drops")
  end
end

---@param event isolate.ChatEvent
local function show(event)
  findings.adopt(held.server.id, event.markers or {})
  transcript.show(event)
end

---Draws the stored conversation afresh.
---@param done fun()
local function redraw(done)
  if not held.name then
    transcript.clear()
    transcript.show({ kind = "notice", text = WELCOME })
    done()
    return
  end
  local params = { name = held.name, folder = held.folder }
  held.server:request("isolate/chatHistory", params, function(err, history)
    transcript.clear()
    vim.iter(err and { { kind = "error", text = err.message } } or history.events):each(show)
    done()
  end)
end

---Turns to a server. One for another repository has other conversations.
---@param server vim.lsp.Client
---@param buffer integer
local function adopt(server, buffer)
  if held.server and held.server.root_dir ~= server.root_dir then
    if held.name then
      held.server:request(
        "isolate/closeChat",
        { name = held.name, folder = held.folder },
        function() end
      )
    end
    held = {}
    attachments.clear()
  end
  held.server = server
  local params = { folder = held.folder, uri = client.uri(buffer) }
  server:request("isolate/listChats", client.object(params), function(_, list)
    if list and held.server == server then
      held.folder, input.commands = list.folder, list.commands
      M.draw_bars()
    end
  end)
end

---Opens the chat's windows, and calls act once its server is ready.
---@param act fun(server: vim.lsp.Client, folder?: string)
function M.open(act)
  local buffer = vim.api.nvim_get_current_buf()
  local stays = held.server
    and not held.server:is_stopped()
    and (turn.current or vim.b.isolate_chat or not client.is_file(buffer))
  if not stays and windows.code() then
    buffer = vim.api.nvim_win_get_buf(windows.code())
  end
  local drawn = windows.buffer("chat")
  require("isolate.chat.keys").create_buffers()
  M.draw_bars()
  windows.open()
  client.reach(stays and held.server or nil, buffer, function(server)
    drawn = drawn and held.server and held.server.root_dir == server.root_dir
    if server ~= held.server then
      adopt(server, buffer)
    end
    for _, pane in ipairs({ "chat", "message" }) do
      vim.b[windows.buffer(pane)].isolate_client = server.id
    end
    if drawn then
      act(server, held.folder)
    else
      redraw(function()
        act(server, held.folder)
      end)
    end
  end)
end

---@param server vim.lsp.Client
---@param text string
local function start_turn(server, text)
  local params, code = attachments.params(), windows.code()
  params.uri = params.uri or code and client.uri(vim.api.nvim_win_get_buf(code)) or nil
  params.text, params.name, params.folder = text, held.name, held.folder
  transcript.follow()
  transcript.show({ kind = "typed", text = vim.trim(text .. "\n" .. attachments.label()) })

  ---@type table<string, true>, isolate.ChatEvent[]?
  local seen, after_switch = {}, nil
  turn.start(server, params, function(event)
    seen[event.kind] = true
    held.name, held.folder = event.name or held.name, event.folder or held.folder
    if event.kind == "opened" then
      attachments.clear()
    elseif event.kind == "note" then
      note.open(event.uri, assert(M.root()))
    elseif event.kind == "switched" and not seen.note then -- a compaction reads on
      after_switch = {}
    end
    if event.name then
      M.draw_bars()
    end
    if after_switch then
      table.insert(after_switch, event)
    else
      show(event)
    end
  end, function(failure, done)
    if not seen.opened and input.text() == "" then
      input.set(text)
    end
    if not windows.window("chat") then
      messages.info((failure and failure.text or "the chat has answered") .. " · :Isolate chat")
    end
    local function conclude()
      vim.iter(vim.list_extend(after_switch or {}, { failure })):each(show)
      done()
    end
    if after_switch and not server:is_stopped() then
      redraw(conclude)
    else
      conclude()
    end
  end)
end

---@param text string
---@param on_start? fun() Called unless the message is refused here.
function M.send(text, on_start)
  M.open(function(server)
    if turn.current then
      messages.warn("the chat is still answering: wait, or cancel with Ctrl-C")
    elseif text ~= "" or attachments.label() ~= "" then
      note.save()
      input.remember(text)
      if on_start then
        on_start()
      end
      start_turn(server, text)
    end
  end)
end

---Puts the cursor where the next message is typed.
function M.focus()
  vim.api.nvim_set_current_win(assert(windows.window("message")))
  vim.cmd("startinsert!")
end

return M

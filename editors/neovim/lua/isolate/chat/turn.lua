-- One request to the chat, from its first event to its end.
local status = require("isolate.status")
local text = require("isolate.text")
local transcript = require("isolate.chat.transcript")

---@class isolate.Turn
---@field token integer
---@field jobs table<integer, { title: string, step?: string }> Those running; 0 is the chat itself.
---@field on_event fun(event: isolate.ChatEvent)
---@field cancel fun()

local M = {}

local TICK_MS = 100
local SPINNER = { "⠋", "⠙", "⠹", "⠸", "⠼", "⠴", "⠦", "⠧", "⠇", "⠏" }

---@type isolate.Turn?
M.current = nil
local tokens = 0

---@param turn isolate.Turn
---@param seconds number
local function draw(turn, seconds)
  local frame, lines = SPINNER[math.floor(seconds * 10) % #SPINNER + 1], {}
  for _, job in vim.spairs(turn.jobs) do
    lines[#lines + 1] = frame .. " " .. job.title
    lines[#lines + 1] = job.step and "  " .. job.step
  end
  lines[#lines + 1] = ("%s %ds · Ctrl-C cancels"):format(frame, seconds)
  transcript.set_activity(lines)
end

---@param server vim.lsp.Client
---@param params table
---@param on_event fun(event: isolate.ChatEvent)
---@param on_end fun(failure?: isolate.ChatEvent, done: fun()) The next turn may start after done.
function M.start(server, params, on_event, on_end)
  tokens = tokens + 1
  local turn, timer = { token = tokens, jobs = {}, on_event = on_event }, assert(vim.uv.new_timer())
  local started, cancelled = vim.uv.now(), false
  ---@param failure? isolate.ChatEvent
  local function finish(failure)
    if not timer:is_closing() then
      timer:close()
      transcript.set_activity({})
      on_end(failure, function()
        M.current = nil
        status.finish("chat")
      end)
    end
  end

  M.current, params.token = turn, turn.token
  local _, id = server:request("isolate/chat", params, function(err)
    finish(err and { kind = "error", text = err.message })
  end, params.uri and vim.uri_to_bufnr(params.uri))
  function turn.cancel()
    if id and not cancelled then
      cancelled = true
      server:cancel_request(id)
    end
  end
  status.begin("chat", { title = "chatting", cancel = turn.cancel })

  -- Neovim calls no handler for a cancelled request, nor for one whose server died.
  local function tick()
    if server:is_stopped() then
      finish({ kind = "error", text = "The server stopped. Your next message restarts it." })
    elseif cancelled and not server.requests[id] then
      finish({ kind = "notice", text = "Cancelled." })
    elseif not timer:is_closing() then
      draw(turn, (vim.uv.now() - started) / 1000)
    end
  end
  timer:start(TICK_MS, TICK_MS, vim.schedule_wrap(tick))
end

---@param turn isolate.Turn
---@param event isolate.ChatEvent
local function track(turn, event)
  local job = event.job and turn.jobs[event.job]
  if event.kind == "text" then -- the model goes on, so even a job that failed is over
    turn.jobs = {}
  elseif event.kind == "result" then
    turn.jobs[event.job] = nil
  elseif event.kind == "progress" and job then
    job.step = text.one_line(event.text)
  elseif event.kind == "progress" then
    turn.jobs[0] = nil
    turn.jobs[event.job or 0] = { title = text.one_line(event.text) }
  end
end

---@param event isolate.ChatEvent
function M.receive(event)
  local turn = M.current
  if turn and turn.token == event.token then
    track(turn, event)
    turn.on_event(event)
  end
end

return M

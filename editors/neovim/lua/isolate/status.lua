-- The running jobs, and the statusline.
local findings = require("isolate.findings")
local messages = require("isolate.messages")

local M = {}

local SLOW_MS = 1200

---@alias isolate.Job { title: string, cancel: fun(), client_id?: integer, done?: string }

---@type table<lsp.ProgressToken, isolate.Job>
local running = {}

---@param token lsp.ProgressToken
---@param job isolate.Job
function M.begin(token, job)
  running[token] = job
  vim.cmd.redrawstatus()
end

---@param token lsp.ProgressToken
function M.finish(token)
  running[token] = nil
  vim.cmd.redrawstatus()
end

---@param params { token: lsp.ProgressToken, value: { kind: string, title?: string, message?: string } }
---@param client_id integer
function M.progress(params, client_id)
  if params.value.kind == "begin" then
    local function cancel()
      for _, client in ipairs(vim.lsp.get_clients({ id = client_id })) do
        client:notify("window/workDoneProgress/cancel", { token = params.token })
      end
    end
    M.begin(params.token, { client_id = client_id, title = params.value.title, cancel = cancel })
    vim.defer_fn(function()
      if running[params.token] then
        messages.in_passing(params.value.title .. "… (:Isolate cancel)")
      end
    end, SLOW_MS)
  elseif params.value.kind == "report" and running[params.token] then
    local done, total = (params.value.message or ""):match("(%d+) of (%d+)")
    running[params.token].done = done and (" %s/%s"):format(done, total)
    vim.cmd.redrawstatus()
  elseif params.value.kind == "end" then
    M.finish(params.token)
  end
end

---@param client_id integer
function M.forget(client_id)
  for token, job in pairs(running) do
    running[token] = job.client_id ~= client_id and job or nil
  end
end

function M.cancel()
  if not next(running) then
    messages.info("nothing is running")
  end
  for _, job in pairs(running) do
    job.cancel()
  end
end

---It holds no text from a file or a model, so it needs no escaping.
---@return string
function M.line()
  local parts, counts = {}, {}
  if require("isolate.binary").building then
    parts[1] = "building…"
  end
  for _, job in vim.spairs(running) do
    parts[#parts + 1] = job.title:match("^%a*"):lower() .. "…" .. (job.done or "")
  end
  for _, marker in ipairs(findings.all()) do
    counts[marker.state] = (counts[marker.state] or 0) + 1
  end
  for _, state in ipairs({ "hypothesis", "confirmed", "stale" }) do
    parts[#parts + 1] = counts[state] and findings.icons[state] .. counts[state]
  end
  return #parts > 0 and "isolate " .. table.concat(parts, " ") or ""
end

return M

-- The running jobs, and the statusline.
local findings = require("isolate.findings")
local messages = require("isolate.messages")

local M = {}

local SLOW_MS = 1200

---@type table<lsp.ProgressToken, { client_id: integer, title: string }>
local running = {}

---@param params { token: lsp.ProgressToken, value: { kind: string, title?: string } }
---@param client_id integer
function M.progress(params, client_id)
  if params.value.kind == "begin" then
    running[params.token] = { client_id = client_id, title = params.value.title }
    vim.defer_fn(function()
      if running[params.token] then
        messages.in_passing(params.value.title .. "… (:Isolate cancel)")
      end
    end, SLOW_MS)
  elseif params.value.kind == "end" then
    running[params.token] = nil
  end
  vim.cmd.redrawstatus()
end

---@param client_id integer
function M.forget(client_id)
  for token, job in pairs(running) do
    running[token] = job.client_id ~= client_id and job or nil
  end
end

function M.cancel()
  messages.info(next(running) and "cancelled" or "nothing is running")
  for token, job in pairs(running) do
    local client = vim.lsp.get_client_by_id(job.client_id)
    if client then
      client:notify("window/workDoneProgress/cancel", { token = token })
    end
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
    parts[#parts + 1] = job.title:match("^%a*"):lower() .. "…"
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

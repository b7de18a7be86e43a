-- Reaches the server without ever waiting for it.
local binary = require("isolate.binary")
local messages = require("isolate.messages")

local M = {}

local STARTUP_POLL_MS = 20

---@param buffer integer
---@return boolean
function M.is_file(buffer)
  return vim.bo[buffer].buftype == "" and vim.api.nvim_buf_get_name(buffer) ~= ""
end

---The server for a buffer's repository, or for the current folder's if the
---buffer is no file. It is started if need be.
---@param buffer integer
---@return vim.lsp.Client?
local function start(buffer)
  local attached = vim.lsp.get_clients({ name = "isolate", bufnr = buffer })[1]
  -- A page or a chat belongs to the server that made it.
  attached = attached or vim.lsp.get_client_by_id(vim.b[buffer].isolate_client or -1)
  if attached then
    return attached
  end
  local config, cwd = vim.deepcopy(vim.lsp.config.isolate), vim.fn.getcwd()
  if M.is_file(buffer) then
    config.root_dir = vim.fs.root(buffer, config.root_markers)
  else
    config.root_dir = vim.fs.root(cwd, config.root_markers) or cwd
  end
  local id = vim.lsp.start(config, { bufnr = buffer, attach = M.is_file(buffer) })
  return id and vim.lsp.get_client_by_id(id)
end

function M.enable()
  vim.lsp.enable("isolate")
  -- Early releases of 0.11 leave out the buffers that are open already.
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if
      vim.api.nvim_buf_is_loaded(buffer)
      and M.is_file(buffer)
      and vim.bo[buffer].filetype ~= ""
    then
      start(buffer)
    end
  end
end

---@param client vim.lsp.Client
---@param act fun(client: vim.lsp.Client)
local function when_ready(client, act)
  if client:is_stopped() then
    messages.error("the server stopped; see :checkhealth isolate")
  elseif client.initialized then
    act(client)
  else
    vim.defer_fn(function()
      when_ready(client, act)
    end, STARTUP_POLL_MS)
  end
end

---A buffer's file, if it has one.
---@param buffer? integer By default, the current one.
---@return string?
function M.uri(buffer)
  return M.is_file(buffer or 0) and vim.uri_from_bufnr(buffer or 0) or nil
end

---An empty table would be sent as a list.
---@param fields table
---@return table
function M.object(fields)
  return next(fields) and fields or vim.empty_dict()
end

---The agents, each as @NAME. Completion cannot be deferred, so this alone waits.
---@return string[]
function M.agents()
  local client = binary.runnable() and start(vim.api.nvim_get_current_buf())
  local reply = client
    and client.initialized
    and client:request_sync("isolate/agents", M.object({ uri = M.uri() }))
  return vim.tbl_map(function(agent)
    return "@" .. agent.name
  end, reply and reply.result and reply.result.agents or {})
end

---Calls act once a server is ready.
---@param client? vim.lsp.Client By default, the buffer's.
---@param buffer integer
---@param act fun(client: vim.lsp.Client)
function M.reach(client, buffer, act)
  if not client and not binary.runnable() then
    messages.error(binary.missing())
    return
  end
  client = client or start(buffer)
  if client then
    when_ready(client, act)
  else
    messages.error("the server did not start; see :checkhealth isolate")
  end
end

---Calls act with the result, or shows the error.
---@param method string
---@param params table
---@param act fun(result: any, client: vim.lsp.Client)
---@param client? vim.lsp.Client By default, the current buffer's.
function M.request(method, params, act, client)
  local buffer = vim.api.nvim_get_current_buf()
  M.reach(client, buffer, function(ready)
    ready:request(method, M.object(params), function(err, result)
      if err then
        messages.error(err.message)
      else
        act(result, ready)
      end
    end, vim.api.nvim_buf_is_valid(buffer) and buffer or nil)
  end)
end

---Runs one of the server's commands. Its results come as notifications.
---@param command string
---@param argument table
---@param client? vim.lsp.Client By default, the current buffer's.
function M.execute(command, argument, client)
  local params = { command = command, arguments = { M.object(argument) } }
  M.request("workspace/executeCommand", params, function() end, client)
end

return M

local binary = require("isolate.binary")

local M = {}

local PATIENCE_MS, MODEL_PATIENCE_MS = 5000, 20000

local function check_binary()
  if not binary.runnable() then
    vim.health.error(binary.missing())
    return
  end
  local cmd = vim.lsp.config.isolate.cmd
  if type(cmd) == "function" then
    vim.health.info("the server is started by a function")
    return
  end
  local result = vim.system(vim.list_extend({ unpack(cmd) }, { "--version" })):wait(PATIENCE_MS)
  if result.code == 0 then
    vim.health.ok(("%s (%s)"):format(vim.trim(result.stdout), vim.fn.exepath(cmd[1])))
  else
    vim.health.error(cmd[1] .. " --version failed: " .. result.stderr, "Install it again.")
  end
end

---@param folder { root: string, model: string, warnings: string[], error?: string }
local function check_folder(folder)
  if folder.error then
    vim.health.error(folder.root .. ": " .. folder.error)
  elseif folder.model == "" then
    vim.health.warn(
      folder.root
        .. ": no model is named, so find uses the index alone and review and chat cannot run",
      'Name one: setup({ settings = { model = "ollama/qwen3" } })'
    )
  else
    vim.health.ok(("%s: the model is %s"):format(folder.root, folder.model))
  end
  for _, warning in ipairs(folder.warnings) do
    vim.health.warn(warning)
  end
end

---@param client vim.lsp.Client
local function check_conversations(client)
  local response = client:request_sync("isolate/listChats", vim.empty_dict(), PATIENCE_MS)
  if not (response and response.result) then
    local cause = response and response.err.message or "the server gave no answer"
    vim.health.warn(
      "the chat is unavailable: " .. cause,
      "If the server is old, run :Isolate build."
    )
    return
  end
  vim.health.ok(("stored conversations: %d"):format(#response.result.conversations))
  for _, conversation in ipairs(response.result.conversations) do
    if conversation.problem then
      vim.health.warn(("%s cannot be resumed: %s"):format(conversation.name, conversation.problem))
    end
  end
end

---Sends it one short request, with nothing of the workspace in it.
---@param client vim.lsp.Client
local function check_model(client)
  local response = client:request_sync("isolate/tryModel", vim.empty_dict(), MODEL_PATIENCE_MS)
  if not (response and response.result) then
    vim.health.warn("the model gave no answer in time", "It may be loading: try again.")
  elseif response.result.problem then
    vim.health.error(response.result.problem.message, "See :help isolate-model")
  else
    vim.health.ok("the model answers")
  end
end

local function check_servers()
  local clients = vim.lsp.get_clients({ name = "isolate" })
  if #clients == 0 then
    vim.health.warn("no server is running", 'Call require("isolate").setup({}) and open a file.')
  end
  for _, client in ipairs(clients) do
    local response = client:request_sync("isolate/status", vim.empty_dict(), PATIENCE_MS)
    if response and response.result then
      vim.tbl_map(check_folder, response.result.folders)
      if (vim.tbl_get(response.result.folders, 1, "model") or "") ~= "" then
        check_model(client)
      end
      check_conversations(client)
    else
      vim.health.error("the server gave no status", "It may be too old: run :Isolate build.")
    end
  end
end

function M.check()
  vim.health.start("isolate: the program")
  check_binary()
  vim.health.start("isolate: running servers")
  check_servers()
  vim.health.info(
    "`isolate-ls doctor` tests the model further, and reports the index and skipped files"
  )
  vim.health.info("the log is " .. vim.lsp.log.get_filename())
end

return M

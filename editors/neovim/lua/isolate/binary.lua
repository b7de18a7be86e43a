-- Finds the server, or builds it from the checkout that holds this plugin.
local messages = require("isolate.messages")

local M = { building = false }

local name = vim.fn.has("win32") == 1 and "isolate-ls.exe" or "isolate-ls"
local built = vim.fs.joinpath(vim.fn.stdpath("data") --[[@as string]], "isolate", name)
local checkout = vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p:h:h:h:h:h")

---The server on PATH, else where a build puts it.
---@return string
function M.default()
  return vim.fn.executable(name) == 1 and name or built
end

---@return boolean
function M.runnable()
  local cmd = vim.lsp.config.isolate.cmd
  return type(cmd) == "function" or vim.fn.executable(cmd[1]) == 1
end

---Says why the server cannot be run, and what to do.
---@return string
function M.missing()
  local program = vim.lsp.config.isolate.cmd[1]
  if program ~= built then
    return ("%s cannot be run: correct `cmd`"):format(program)
  elseif M.building then
    return "isolate-ls is still being built"
  end
  return "isolate-ls is not on PATH: install it, or run :Isolate build"
end

---@param result vim.SystemCompleted
local function finish(result)
  M.building = false
  vim.cmd.redrawstatus()
  if result.code ~= 0 then
    messages.error("the build failed (it needs Go and a C compiler): " .. result.stderr)
  elseif M.default() ~= built then
    messages.warn(("built %s, but %s on PATH comes first"):format(built, vim.fn.exepath(name)))
  elseif vim.lsp.get_clients({ name = "isolate" })[1] then
    messages.info("built isolate-ls; restart Neovim to use it")
  else
    messages.info("built isolate-ls")
    require("isolate.client").enable()
  end
end

---Builds in the background, and then starts the server.
function M.build()
  if M.building then
    messages.info(M.missing())
  elseif not vim.uv.fs_stat(vim.fs.joinpath(checkout, "cmd", "isolate-ls")) then
    messages.error("the server's source is not beside the plugin: put isolate-ls on PATH")
  elseif vim.fn.executable("go") == 0 then
    messages.error("isolate-ls is not on PATH, and building it needs Go and a C compiler")
  else
    M.building = true
    messages.info("building isolate-ls in the background; the first time takes minutes")
    local command = { "go", "build", "-buildvcs=false", "-o", built, "./cmd/isolate-ls" }
    vim.system(command, { cwd = checkout, text = true }, vim.schedule_wrap(finish))
  end
end

return M

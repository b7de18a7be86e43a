local M = {}

---Starts isolate-ls for every file. See :help isolate.setup().
---@param options? isolate.Options
function M.setup(options)
  local chosen = require("isolate.options").set(options or {})
  vim.lsp.config("isolate", {
    cmd = chosen.cmd,
    settings = chosen.settings and { isolate = chosen.settings },
  })
  local binary = require("isolate.binary")
  if binary.runnable() then
    require("isolate.client").enable()
  elseif chosen.build and not chosen.cmd then
    binary.build()
  else
    require("isolate.messages").error(binary.missing())
  end
end

---What is running and how many findings are in each state; empty when idle.
---@return string
function M.statusline()
  return require("isolate.status").line()
end

return M

---@class isolate.Options
---@field cmd? string[] The server's command line.
---@field settings? table<string, any> The server's settings, named as in config.toml.
---@field build? boolean Build the server if it is missing.
---@field signs? boolean
---@field virtual_text? boolean
---@field open_quickfix? boolean Open the quickfix window for a list of findings.

local M = {}

---@type isolate.Options
local defaults = { build = true, signs = true, virtual_text = true, open_quickfix = true }

---@type table<string, string>
M.types = {
  cmd = "table",
  settings = "table",
  build = "boolean",
  signs = "boolean",
  virtual_text = "boolean",
  open_quickfix = "boolean",
}

---@type isolate.Options
M.current = defaults

---@param options isolate.Options
---@return isolate.Options
function M.set(options)
  for name, value in pairs(options) do
    if not M.types[name] then
      error(("isolate: unknown option %q; the server's go under `settings`"):format(name), 3)
    end
    vim.validate("isolate's option " .. name, value, M.types[name])
  end
  M.current = vim.tbl_extend("force", defaults, options)
  return M.current
end

return M

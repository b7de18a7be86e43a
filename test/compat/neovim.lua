-- Prints, as JSON, what the plugin in the checkout arg[1] offers to a user's configuration.
vim.opt.runtimepath:prepend(arg[1])
vim.cmd.runtime("plugin/isolate.lua")

local isolate = require("isolate")
isolate.setup({
  cmd = { arg[2] },
  settings = { top = 2 },
  build = false,
  signs = false,
  virtual_text = false,
  open_quickfix = false,
})

---@param mode string
---@return string[]
local function plug_maps(mode)
  return vim.tbl_filter(
    function(keys)
      return vim.startswith(keys, "<Plug>(isolate")
    end,
    vim.tbl_map(function(map)
      return map.lhs
    end, vim.api.nvim_get_keymap(mode))
  )
end

io.write(vim.json.encode({
  functions = vim.tbl_keys(isolate),
  statusline = { type(isolate.statusline()) },
  health = vim.tbl_keys(require("isolate.health")),
  ["lsp.config settings"] = vim.tbl_keys(vim.lsp.config.isolate.settings.isolate),
  [":Isolate"] = vim.fn.getcompletion("Isolate ", "cmdline"),
  [":Isolate find"] = vim.fn.getcompletion("Isolate find --", "cmdline"),
  [":Isolate changes"] = vim.fn.getcompletion("Isolate changes --", "cmdline"),
  ["normal maps"] = plug_maps("n"),
  ["visual maps"] = plug_maps("x"),
}))

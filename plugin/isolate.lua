-- See lua/isolate.lua.
if vim.fn.has("nvim-0.11") == 0 then
  vim.notify("isolate needs Neovim 0.11 or later", vim.log.levels.ERROR)
  return
end
require("isolate")
vim.cmd.runtime("editors/neovim/plugin/isolate.lua")

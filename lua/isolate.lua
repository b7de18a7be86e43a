-- Plugin managers put the repository's root on the runtime path. This leads
-- them on to the plugin, which is in editors/neovim.
local root = vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p:h:h")
local plugin = vim.fs.joinpath(root, "editors", "neovim")
vim.opt.runtimepath:prepend(plugin)
if package.loaded["vim.lsp"] then
  vim.lsp.config("isolate", {}) -- forgets a configuration that was resolved without the plugin's
end
return dofile(vim.fs.joinpath(plugin, "lua", "isolate", "init.lua"))

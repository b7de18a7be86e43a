if vim.g.loaded_isolate then
  return
end
vim.g.loaded_isolate = true

if vim.fn.has("nvim-0.11") == 0 then
  vim.notify("isolate needs Neovim 0.11 or later", vim.log.levels.ERROR)
  return
end

local commands = require("isolate.commands")

vim.api.nvim_create_user_command("Isolate", commands.run, {
  nargs = "*",
  range = true,
  complete = commands.complete,
  desc = "Find, review and check code with isolate-ls",
})

for _, subcommand in ipairs(commands.list) do
  local map = ("<Plug>(isolate-%s)"):format(subcommand.name)
  local options = { desc = subcommand.title, silent = true }
  vim.keymap.set("n", map, ("<Cmd>Isolate %s<CR>"):format(subcommand.name), options)
  if subcommand.ranged then
    vim.keymap.set("x", map, (":Isolate %s<CR>"):format(subcommand.name), options)
  end
end

local events = require("isolate.events")
events.listen()

---@type vim.lsp.Config
return {
  cmd = { require("isolate.binary").default() },
  root_markers = { ".git", ".isolate.toml" },
  capabilities = { experimental = { isolate = { plugin = true, commands = true, peers = true } } },
  handlers = events.handlers,
  commands = events.commands,
  on_exit = events.exited,
}

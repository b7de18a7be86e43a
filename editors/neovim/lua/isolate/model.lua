-- Tries the model, or switches to another until Neovim exits.
local client = require("isolate.client")
local messages = require("isolate.messages")

local M = {}

---@param name string
---@param address? string
local function switch(name, address)
  ---@param settings? table
  ---@return table
  local function switched(settings)
    local all = vim.deepcopy(settings or {})
    all.isolate = all.isolate or {}
    all.isolate.model, all.isolate.base_url = name, address
    return all
  end
  -- Servers that start later read the configuration.
  local config = vim.lsp.config.isolate
  vim.lsp.config.isolate = vim.tbl_extend("force", config, { settings = switched(config.settings) })
  for _, server in ipairs(vim.lsp.get_clients({ name = "isolate" })) do
    server.settings = switched(server.settings)
    server:notify("workspace/didChangeConfiguration", { settings = server.settings })
  end
end

---Sends it one short request, with nothing of the workspace in it.
---@param typed string Nothing, a name, or a name and an endpoint.
function M.choose(typed)
  local name, address, extra = unpack(vim.split(typed, "%s+", { trimempty = true }))
  if extra or address and not address:find("^https?://") then
    messages.error("give a model's name, and for a server of your own its http or https URL")
    return
  end
  local uri = client.uri()
  client.reach(nil, vim.api.nvim_get_current_buf(), function(server)
    if name then
      switch(name, address)
    end
    messages.in_passing("trying the model…")
    client.request("isolate/tryModel", { uri = uri }, function(result)
      if result.problem then
        messages.relay(result.problem)
      else
        messages.info(("the model %s works"):format(result.model))
      end
    end, server)
  end)
end

return M

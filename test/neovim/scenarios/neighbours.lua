-- vim.lsp.enable is enough, takes no key, and leaves another server as it was.
local function other_server()
  local results = { initialize = { capabilities = { hoverProvider = true } } }
  return {
    request = function(method, _, reply)
      reply(nil, results[method])
      return true, 1
    end,
    notify = function() end,
    is_closing = function() end,
    terminate = function() end,
  }
end

local function keys()
  local taken = {}
  for _, mode in ipairs({ "n", "x", "i" }) do
    for _, map in
      ipairs(vim.list_extend(vim.api.nvim_get_keymap(mode), vim.api.nvim_buf_get_keymap(0, mode)))
    do
      taken[mode .. map.lhs] = not vim.startswith(map.lhs, "<Plug>") or nil
    end
  end
  return taken
end

return function(t, input)
  vim.cmd.edit(input.caller)
  local before, display = keys(), vim.diagnostic.config()
  vim.env.PATH = vim.fs.dirname(input.server)
    .. (vim.fn.has("win32") == 1 and ";" or ":")
    .. vim.env.PATH
  vim.opt.runtimepath:prepend(input.repository)
  vim.lsp.config("isolate", { settings = { isolate = { top = 1 } } })
  vim.lsp.enable("isolate")
  vim.cmd.runtime("plugin/isolate.lua")
  t.edit(vim.fn.expand("%"))
  t.same(keys(), before)
  t.same(vim.diagnostic.config(), display)

  t.find(function()
    vim.cmd("Isolate find " .. input.name)
  end)
  vim.lsp.start({ name = "other", cmd = other_server })
  t.await("the other server's key", function()
    return keys().nK
  end)

  vim.cmd("checkhealth isolate")
  t.await("the report", function()
    return t.text():find("the log is")
  end)
  t.has(t.text(), "OK isolate-ls")
  t.has(t.text(), "no model is named")
  vim.cmd("help :Isolate-find")
  t.has(vim.fn.getline("."), ":Isolate-find")
end

-- Connects what the server and the editor report to what is shown.
local attachments = require("isolate.chat.attachments")
local findings = require("isolate.findings")
local marks = require("isolate.marks")
local messages = require("isolate.messages")
local status = require("isolate.status")

local M = {}

---@param client_id integer
---@param groups { markers: isolate.Marker[] }[]
local function changed(client_id, groups)
  findings.set(client_id, groups)
  marks.draw_all()
  require("isolate.quickfix").refresh()
  vim.cmd.redrawstatus()
  vim.api.nvim_exec_autocmds("User", { pattern = "IsolateChanged", modeline = false })
end

---The commands of code actions that the plugin carries out by itself.
---@type table<string, fun(command: lsp.Command)>
M.commands = {
  ["isolate.refs"] = function(command)
    require("isolate.walk").start(command.arguments[1] --[[@as isolate.Start]])
  end,
  ["isolate.previewFix"] = function(command)
    require("isolate.fix").preview(command.arguments[1] --[[@as isolate.Fix]])
  end,
}

---@type table<string, lsp.Handler>
M.handlers = {
  ["isolate/didChangeHypotheses"] = function(_, params, context)
    changed(context.client_id, params.groups)
  end,
  ["isolate/didFinish"] = function(_, params, context)
    attachments.offer({ id = params.id, title = params.title, client_id = context.client_id })
    require("isolate.results").show(params, context.client_id)
  end,
  ["isolate/chatEvent"] = function(_, params)
    require("isolate.chat.turn").receive(params)
  end,
  ["isolate/showCheck"] = function(_, params, context)
    findings.adopt(context.client_id, { params.marker })
    require("isolate.check").show(params.marker, params.text)
  end,
  ["isolate/peer"] = function(_, params)
    return require("isolate.peers").ask(params)
  end,
  ["window/showMessage"] = function(_, params)
    messages.relay(params)
  end,
  ["$/progress"] = function(err, params, context)
    status.progress(params, context.client_id)
    return vim.lsp.handlers["$/progress"](err, params, context)
  end,
}

---@param code integer
---@param signal integer
---@param client_id integer
function M.exited(code, signal, client_id)
  vim.schedule(function()
    status.forget(client_id)
    attachments.forget(client_id)
    changed(client_id, {})
    local terminated = 15
    if code ~= 0 or signal ~= 0 and signal ~= terminated then
      messages.error("the server died; the next :Isolate restarts it. See :checkhealth isolate")
    end
  end)
end

---Neovim gives K to any server with hovers. Ours are only on markers, so alone
---it must leave K to 'keywordprg'.
---@param buffer integer
local function release_hover_key(buffer)
  if #vim.lsp.get_clients({ bufnr = buffer, method = "textDocument/hover" }) > 1 then
    return
  end
  for _, map in ipairs(vim.api.nvim_buf_get_keymap(buffer, "n")) do
    if map.lhs == "K" and map.desc == "vim.lsp.buf.hover()" then
      vim.keymap.del("n", "K", { buffer = buffer })
    end
  end
end

---@param event vim.api.keyset.create_autocmd.callback_args
local function attached(event)
  local client = vim.lsp.get_client_by_id(event.data.client_id)
  if client and client.name == "isolate" then
    release_hover_key(event.buf)
    -- Our own signs and virtual text stand in for those of our diagnostics.
    local namespace = vim.lsp.diagnostic.get_namespace(client.id, false)
    vim.diagnostic.config({ signs = false, virtual_text = false }, namespace)
  end
end

function M.listen()
  local group = vim.api.nvim_create_augroup("isolate", {})
  marks.define_highlights()
  vim.api.nvim_create_autocmd("ColorScheme", { group = group, callback = marks.define_highlights })
  vim.api.nvim_create_autocmd("LspAttach", { group = group, callback = attached })
  vim.api.nvim_create_autocmd("BufReadPost", {
    group = group,
    callback = function(event)
      marks.draw(event.buf)
    end,
  })
end

return M

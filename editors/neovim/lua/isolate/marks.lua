-- Signs and virtual text.
local findings = require("isolate.findings")
local options = require("isolate.options")
local text = require("isolate.text")

local M = {}

local namespace = vim.api.nvim_create_namespace("isolate")
local VIRTUAL_TEXT_WIDTH = 100

local links = {
  IsolateHypothesis = "DiagnosticHint",
  IsolateConfirmed = "DiagnosticOk",
  IsolateRejected = "Comment",
  IsolateStale = "DiagnosticWarn",
  IsolateHigh = "DiagnosticError",
  IsolateMedium = "DiagnosticWarn",
  IsolateLow = "DiagnosticInfo",
  IsolateQuote = "CursorLine",
  IsolateChatYou = "Title",
  IsolateChatJob = "Function",
  IsolateChatText = "@variable",
  IsolateChatAside = "Comment",
  IsolateChatError = "DiagnosticError",
  IsolateChatBar = "WinBar",
  IsolateChatSelection = "Visual",
  IsolateCacheReused = "DiagnosticOk",
  IsolateCacheNew = "DiagnosticWarn",
  IsolateCacheKeptOut = "DiagnosticHint",
}

function M.define_highlights()
  for group, link in pairs(links) do
    vim.api.nvim_set_hl(0, group, { link = link, default = true })
  end
  -- Keeps Markdown's emphasis off the chat's lines that are not Markdown.
  vim.api.nvim_set_hl(0, "IsolatePlain", { nocombine = true })
end

---@param buffer integer
function M.draw(buffer)
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  local last = vim.api.nvim_buf_line_count(buffer) - 1
  for _, marker in ipairs(findings.in_buffer(buffer)) do
    local highlight = findings.highlight(marker)
    local summary = { " " .. text.clip(findings.summary(marker), VIRTUAL_TEXT_WIDTH), highlight }
    local line = math.min(marker.focus.range.start.line, last)
    vim.api.nvim_buf_set_extmark(buffer, namespace, line, 0, {
      sign_text = options.current.signs and findings.icons[marker.state] or nil,
      sign_hl_group = highlight,
      virt_text = options.current.virtual_text and { summary } or nil,
      hl_mode = "combine",
      priority = 9, -- below diagnostics, whose signs matter more
    })
  end
end

function M.draw_all()
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if vim.api.nvim_buf_is_loaded(buffer) then
      M.draw(buffer)
    end
  end
end

return M

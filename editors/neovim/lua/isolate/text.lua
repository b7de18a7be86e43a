-- Fits text from files and models to a line of the screen, and lines to the protocol.
local M = {}

---@param text string
---@return string
function M.one_line(text)
  return vim.trim((text:gsub("[%c%s]+", " ")))
end

---@param text string
---@param width integer In screen cells.
---@return string
function M.clip(text, width)
  if vim.fn.strdisplaywidth(text) <= width then
    return text
  end
  text = vim.fn.strcharpart(text, 0, width - 1)
  while text ~= "" and vim.fn.strdisplaywidth(text) >= width do
    text = vim.fn.strcharpart(text, 0, vim.fn.strchars(text) - 1)
  end
  return text .. "…"
end

---@param lines [integer, integer] From 1, both included.
---@return lsp.Range
function M.range_of(lines)
  return {
    start = { line = lines[1] - 1, character = 0 },
    ["end"] = { line = lines[2], character = 0 },
  }
end

---@param uri string
---@param line integer From 1.
---@return lsp.Location
function M.location(uri, line)
  return { uri = uri, range = M.range_of({ line, line }) }
end

return M

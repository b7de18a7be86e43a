-- Fits text from files and models to a line of the screen.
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

return M

-- A floating window of plain text.
local M = {}

local MAX_WIDTH = 96

---@type integer?
local window

---How wide a line may be before it wraps.
---@return integer
function M.width()
  return math.max(1, math.min(MAX_WIDTH, vim.o.columns - 2))
end

function M.close()
  if window and vim.api.nvim_win_is_valid(window) then
    vim.api.nvim_win_close(window, true)
  end
  window = nil
end

---Opens below the cursor if there is room, else above it. It takes the cursor
---only in Normal mode, and closes when it is left.
---@param lines string[]
---@param title string
---@param footer string
---@return integer buffer
function M.open(lines, title, footer)
  M.close()
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.bo[buffer].modeline = false
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, lines)
  vim.bo[buffer].modifiable = false
  vim.bo[buffer].bufhidden = "wipe"

  local width = vim.fn.strdisplaywidth(footer) + 4
  for _, line in ipairs(lines) do
    width = math.max(width, vim.fn.strdisplaywidth(line))
  end
  local cursor = vim.fn.screenpos(0, vim.fn.line("."), 1)
  local enter = vim.fn.mode() == "n"
  window = vim.api.nvim_open_win(buffer, enter, {
    relative = "editor",
    row = cursor.row,
    col = math.max(cursor.col - 1, 0),
    width = math.min(width, M.width()),
    height = 1,
    style = "minimal",
    border = vim.o.winborder == "" and "rounded" or nil,
    title = " " .. title .. " ",
    footer = " " .. footer .. " ",
    footer_pos = "right",
  })
  vim.wo[window].wrap, vim.wo[window].linebreak = true, true

  local frame, screen = 2, vim.o.lines - vim.o.cmdheight
  local height = math.min(vim.api.nvim_win_text_height(window, {}).all, screen - frame)
  local fits_below = cursor.row + height + frame <= screen
  vim.api.nvim_win_set_config(window, {
    relative = "editor",
    row = fits_below and cursor.row or math.max(0, cursor.row - 1 - height - frame),
    col = math.max(cursor.col - 1, 0),
    height = math.max(1, height),
  })

  local opened = window
  vim.api.nvim_create_autocmd(enter and "WinLeave" or { "CursorMoved", "CursorMovedI" }, {
    once = true,
    callback = vim.schedule_wrap(function()
      if window == opened then
        M.close()
      end
    end),
  })
  for _, key in ipairs({ "q", "<Esc>" }) do
    vim.keymap.set("n", key, M.close, { buffer = buffer, nowait = true, desc = "Close" })
  end
  return buffer
end

return M

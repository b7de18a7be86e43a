-- Shows in full what matters too much to be cut to the command line. The window
-- never takes the cursor, and goes with the first move once there was time to read it.
local M = {}

local READING_MS_PER_BYTE = 40
local KEPT = 3

---@type integer?
local window
---@type string[]
local lines = {}

local function close()
  if window and vim.api.nvim_win_is_valid(window) then
    -- It cannot be closed from the command-line window; the next move tries again.
    if not pcall(vim.api.nvim_win_close, window, true) then
      return
    end
  end
  window, lines = nil, {}
  vim.api.nvim_create_augroup("isolate.notice", {})
end

---@param message string One line.
---@param highlight? string
function M.show(message, highlight)
  local shown = vim.list_slice(lines, math.max(1, #lines + 2 - KEPT))
  close()
  lines = vim.list_extend(shown, { message })
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.bo[buffer].modeline, vim.bo[buffer].bufhidden = false, "wipe"
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, lines)
  window = vim.api.nvim_open_win(buffer, false, {
    relative = "editor",
    anchor = "SW",
    row = vim.o.lines - vim.o.cmdheight - 1,
    col = 0,
    width = math.max(1, vim.o.columns - 2),
    height = 1,
    focusable = false,
    noautocmd = true,
    style = "minimal",
    border = vim.o.winborder == "" and "rounded" or nil,
    title = { { " isolate ", highlight or "FloatTitle" } },
    zindex = 40, -- under a spot-check
  })
  vim.wo[window].wrap, vim.wo[window].linebreak = true, true
  local height = vim.api.nvim_win_text_height(window, {}).all
  vim.api.nvim_win_set_height(window, math.min(height, math.ceil(vim.o.lines / 3)))

  local read_at = vim.uv.now() + #message * READING_MS_PER_BYTE
  vim.api.nvim_create_autocmd({ "CursorMoved", "CursorMovedI", "CmdlineLeave" }, {
    group = "isolate.notice",
    callback = function(event)
      if event.event == "CmdlineLeave" or vim.uv.now() >= read_at then
        close()
      end
    end,
  })
end

return M

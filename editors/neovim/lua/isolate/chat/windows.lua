-- The chat's two buffers, their column of windows, and the way back to the code.
local client = require("isolate.client")

local M = {}

local MIN_WIDTH, MAX_WIDTH, MAX_INPUT_HEIGHT = 48, 90, 10

---@alias isolate.Pane "chat"|"message"

---@type table<isolate.Pane, integer>
local buffers = {}
---@type table<isolate.Pane, string>
local bars = {}
---@type integer? The window of the file that the user came from.
local origin

---@param pane isolate.Pane
---@return integer? buffer Nil if it was never made, or was deleted.
function M.buffer(pane)
  return buffers[pane] and vim.api.nvim_buf_is_loaded(buffers[pane]) and buffers[pane] or nil
end

---@param pane isolate.Pane
---@return integer? window In this tab page.
function M.window(pane)
  local window = M.buffer(pane) and vim.fn.bufwinid(buffers[pane])
  return window ~= -1 and window or nil
end

---@param pane isolate.Pane
---@return integer buffer
function M.create(pane)
  if buffers[pane] and vim.api.nvim_buf_is_valid(buffers[pane]) then
    vim.api.nvim_buf_delete(buffers[pane], { force = true })
  end
  buffers[pane] = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_name(buffers[pane], "isolate://" .. pane)
  vim.bo[buffers[pane]].modeline = false
  vim.b[buffers[pane]].isolate_chat = true
  return buffers[pane]
end

---@param window integer
---@return boolean
local function shows_code(window)
  local buffer = vim.api.nvim_win_is_valid(window) and vim.api.nvim_win_get_buf(window)
  return buffer and client.is_file(buffer) and not vim.b[buffer].isolate_chat
end

---The window of the file that the user is at, or was at last.
---@return integer?
function M.code()
  local here = vim.api.nvim_tabpage_list_wins(0)
  local last = vim.list_contains(here, origin) and origin or here[1]
  return vim.iter({ vim.api.nvim_get_current_win(), last, unpack(here) }):find(shows_code)
end

---Enters a window where a file can be shown, making one if need be.
function M.leave()
  local window = M.code()
    or vim.iter(vim.api.nvim_tabpage_list_wins(0)):find(function(each)
      return vim.fn.win_gettype(each) == "" and not vim.wo[each].winfixbuf
    end)
  if window then
    vim.api.nvim_set_current_win(window)
  else
    vim.cmd("topleft vnew")
  end
end

---@param pane isolate.Pane
---@param left string
---@param right string Given up first in a narrow window.
function M.set_bar(pane, left, right)
  left, right = left:gsub("%%", "%%%%"), right:gsub("%%", "%%%%")
  bars[pane] = ("%%#IsolateChatBar# %s %%=%%#IsolateChatAside#%%<%s "):format(left, right)
  for _, window in ipairs(M.buffer(pane) and vim.fn.win_findbuf(buffers[pane]) or {}) do
    vim.wo[window][0].winbar = bars[pane]
  end
end

---Makes the message's window as tall as its text.
function M.fit()
  local window = M.window("message")
  if window then
    local bar, text = 1, vim.api.nvim_win_text_height(window, {}).all
    vim.api.nvim_win_set_height(window, bar + math.max(2, math.min(text, MAX_INPUT_HEIGHT)))
    vim.api.nvim_win_call(window, function()
      vim.fn.winrestview(
        text <= MAX_INPUT_HEIGHT and { topline = 1, skipcol = 0 } or vim.empty_dict()
      )
    end)
  end
end

function M.close()
  if M.window("chat") or M.window("message") then
    if vim.b.isolate_chat then
      M.leave()
    end
    for _, pane in ipairs({ "message", "chat" }) do
      if M.window(pane) then
        pcall(vim.api.nvim_win_close, M.window(pane), false) -- the last window stays
      end
    end
  end
end

---@param pane isolate.Pane
---@param place vim.api.keyset.win_config
local function split(pane, place)
  local window = vim.api.nvim_open_win(buffers[pane], false, place)
  -- stylua: ignore
  local options = {
    number = false, relativenumber = false, signcolumn = "no", foldcolumn = "0", colorcolumn = "",
    list = false, conceallevel = 0, spell = false, foldenable = false, scrolloff = 0, fillchars = "eob: ",
    wrap = true, linebreak = true, breakindent = true, smoothscroll = true,
    winfixwidth = true, winfixheight = pane == "message", winfixbuf = true, winbar = bars[pane],
  }
  for name, value in pairs(options) do
    vim.wo[window][0][name] = value
  end
  vim.api.nvim_create_autocmd("WinClosed", {
    pattern = tostring(window),
    once = true,
    callback = vim.schedule_wrap(function()
      if not (M.window("chat") and M.window("message")) then
        M.close()
      end
    end),
  })
end

---Shows both buffers on the right, or below on a narrow screen. The cursor stays.
function M.open()
  origin = M.code()
  if not M.window("chat") then
    local width = math.min(MAX_WIDTH, math.max(MIN_WIDTH, math.floor(vim.o.columns * 0.42)))
    local beside = vim.o.columns >= 2 * MIN_WIDTH
    split(
      "chat",
      { win = -1, split = beside and "right" or "below", width = beside and width or nil }
    )
  end
  if not M.window("message") then
    split("message", { win = M.window("chat"), split = "below" })
  end
  M.fit()
end

vim.api.nvim_create_autocmd("WinLeave", {
  group = vim.api.nvim_create_augroup("isolate.chat", {}),
  callback = function()
    origin = M.code()
  end,
})

return M

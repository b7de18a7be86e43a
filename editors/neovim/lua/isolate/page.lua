-- A result that is too long for a message, in a window of plain text.

---@alias isolate.Link { label: string, location: lsp.Location }

---@class isolate.Page
---@field text string
---@field links isolate.Link[]

local M = {}

local MAX_HEIGHT = 15

---@type table<string, integer> Each job's buffer.
local buffers = {}

---The link on the cursor's line that the cursor is in or past, else its first.
---@param links isolate.Link[]
---@return lsp.Location?
function M.link_at_cursor(links)
  local line, cursor, found = vim.fn.getline("."), vim.fn.col("."), {}
  for _, link in ipairs(links) do
    local column = line:find("%f[^%z%s(`*'\"[]" .. vim.pesc(link.label) .. "%f[%D]")
    found[#found + 1] = column and { column = column, location = link.location }
  end
  table.sort(found, function(a, b)
    return a.column < b.column
  end)
  local chosen = vim.iter(found):rfind(function(link)
    return link.column <= cursor
  end) or found[1]
  return chosen and chosen.location
end

---Removes a job's page, and the window that shows it.
---@param job string
function M.drop(job)
  if buffers[job] and vim.api.nvim_buf_is_valid(buffers[job]) then
    vim.api.nvim_buf_delete(buffers[job], { force = true })
  end
end

---@param job string
---@return integer
local function buffer_of(job)
  if not (buffers[job] and vim.api.nvim_buf_is_loaded(buffers[job])) then
    M.drop(job)
    buffers[job] = vim.api.nvim_create_buf(false, true)
    vim.api.nvim_buf_set_name(buffers[job], "isolate://" .. job)
    vim.bo[buffers[job]].modeline = false
  end
  return buffers[job]
end

---All pages share one window, which does not take the cursor.
---@param buffer integer
local function open(buffer)
  local window = vim.iter(vim.api.nvim_tabpage_list_wins(0)):find(function(each)
    return vim.tbl_contains(buffers, vim.api.nvim_win_get_buf(each))
  end)
  local height = math.min(MAX_HEIGHT, vim.api.nvim_buf_line_count(buffer) + 1)
  window = window
    or vim.api.nvim_open_win(buffer, false, { split = "below", win = -1, height = height })
  vim.api.nvim_win_set_buf(window, buffer)
  vim.api.nvim_win_set_cursor(window, { 1, 0 })
end

---@param job string
---@param page isolate.Page
---@param client_id integer
---@param opens boolean Whether windows may change now.
function M.show(job, page, client_id, opens)
  local buffer = buffer_of(job)
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, vim.split(page.text, "\n", { trimempty = true }))
  vim.bo[buffer].modifiable = false
  vim.b[buffer].isolate_client = client_id
  vim.keymap.set("n", "q", "<C-w>c", { buffer = buffer, nowait = true, desc = "Close" })
  vim.keymap.set("n", "<CR>", function()
    local location = M.link_at_cursor(page.links)
    if location then
      vim.cmd.wincmd("p")
      require("isolate.results").jump(location)
    end
  end, { buffer = buffer, desc = "Go to the place on this line" })
  if opens then
    open(buffer)
  end
end

return M

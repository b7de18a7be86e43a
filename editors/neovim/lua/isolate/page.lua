-- A result that is too long for a message, in a window of plain text.

---@alias isolate.Link { label: string, location: lsp.Location, command?: lsp.Command }

---@class isolate.Page
---@field text string
---@field markdown? string
---@field links isolate.Link[]
---@field root string

local M = {}

local MAX_HEIGHT = 15
local NO_GUTTER = { number = false, relativenumber = false, signcolumn = "no" }

---@type table<string, integer> Each job's buffer.
local buffers = {}

---The link on the cursor's line that the cursor is in or past, else its first.
---@param links isolate.Link[]
---@return lsp.Location?
---@return lsp.Command?
function M.link_at_cursor(links)
  local line, cursor, found = vim.fn.getline("."), vim.fn.col("."), {}
  for _, link in ipairs(links) do
    local ending = link.label:find("%d$") and "%f[%D]" or ""
    local column = line:find("%f[^%z%s(`*'\"[<{]" .. vim.pesc(link.label) .. ending)
    found[#found + 1] = column and { column = column, link = link }
  end
  table.sort(found, function(a, b)
    return a.column < b.column
  end)
  local chosen = vim.iter(found):rfind(function(link)
    return link.column <= cursor
  end) or found[1]
  return chosen and chosen.link.location, chosen and chosen.link.command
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
---@return integer window
local function open(buffer)
  local window = vim.iter(vim.api.nvim_tabpage_list_wins(0)):find(function(each)
    return vim.tbl_contains(buffers, vim.api.nvim_win_get_buf(each))
  end)
  window = window or vim.api.nvim_open_win(buffer, false, { split = "below", win = -1, height = 2 })
  vim.api.nvim_win_set_buf(window, buffer)
  vim.api.nvim_win_set_cursor(window, { 1, 0 })
  return window
end

---Makes room for wrapped lines too. A window that the user has made higher stays so.
---@param window integer
local function grow(window)
  local lines = vim.api.nvim_buf_line_count(vim.api.nvim_win_get_buf(window))
  local rows = lines < MAX_HEIGHT and math.max(lines, vim.api.nvim_win_text_height(window, {}).all)
  local height = math.min(MAX_HEIGHT, (rows or lines) + 1)
  vim.api.nvim_win_set_height(window, math.max(height, vim.api.nvim_win_get_height(window)))
end

---With no 'filetype', no plugin loads the images that a model may name.
---@param buffer integer
local function format_markdown(buffer)
  vim.bo[buffer].syntax = "markdown"
  -- The syntax file hides the marks of emphasis, but not those of code or of escapes.
  vim.api.nvim_buf_call(buffer, function()
    vim.cmd([=[
      syntax region markdownCode matchgroup=markdownCodeDelimiter start=/\z(`\+\)/ end=/\z1/ oneline concealends
      syntax match isolateEscape /\\[[:punct:]]/ contains=isolateBackslash
      syntax match isolateBackslash /\\\ze[[:punct:]]/ contained conceal
      syntax cluster markdownInline add=isolateEscape
      highlight default link markdownCode String
    ]=])
  end)
end

---Goes to a location in a window of code, so that the page stays in view.
---@param location lsp.Location
function M.leave_for(location)
  local windows = { vim.fn.win_getid(vim.fn.winnr("#")), unpack(vim.api.nvim_tabpage_list_wins(0)) }
  local code = vim.iter(windows):find(function(window)
    return window > 0 and vim.bo[vim.api.nvim_win_get_buf(window)].buftype == ""
  end)
  local server = vim.b.isolate_client
  vim.api.nvim_set_current_win(code or vim.api.nvim_open_win(0, false, { split = "above" }))
  require("isolate.results").jump(location)
  -- Or a log, which lies outside the repository, would get a server for its own folder.
  vim.b.isolate_client = server
end

---@class isolate.Sheet
---@field lines string[]
---@field client_id integer
---@field opens boolean Whether windows may change now.
---@field options table<string, any> Those of its window.

---Fills a job's page.
---@param job string
---@param sheet isolate.Sheet
---@return integer buffer
function M.fill(job, sheet)
  local buffer = buffer_of(job)
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, sheet.lines)
  vim.bo[buffer].modifiable = false
  vim.b[buffer].isolate_client = sheet.client_id
  vim.keymap.set("n", "q", "<C-w>c", { buffer = buffer, nowait = true, desc = "Close" })
  ---@param window integer
  local function set_options(window)
    for name, value in pairs(vim.tbl_extend("force", NO_GUTTER, sheet.options)) do
      vim.wo[window][0][name] = value
    end
  end
  vim.api.nvim_create_autocmd("BufWinEnter", {
    group = vim.api.nvim_create_augroup("isolate.page." .. job, {}),
    buffer = buffer,
    callback = function()
      set_options(vim.api.nvim_get_current_win())
    end,
  })
  if sheet.opens then
    local window = open(buffer)
    set_options(window)
    grow(window)
  end
  return buffer
end

---@param job string
---@param page isolate.Page
---@param client_id integer
---@param opens boolean Whether windows may change now.
function M.show(job, page, client_id, opens)
  local buffer = M.fill(job, {
    lines = vim.split(page.markdown or page.text, "\n", { trimempty = true }),
    client_id = client_id,
    opens = opens,
    options = { linebreak = true, conceallevel = page.markdown and 2 or 0, concealcursor = "n" },
  })
  if page.markdown then
    format_markdown(buffer)
  end
  vim.keymap.set("n", "<CR>", function()
    local location, command = M.link_at_cursor(page.links)
    if command then
      require("isolate.client").execute(command.command, command.arguments[1])
    elseif location then
      M.leave_for(location)
    end
  end, { buffer = buffer, desc = "Go to the place on this line" })
end

return M

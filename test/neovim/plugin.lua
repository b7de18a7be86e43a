-- Runs one scenario in a Neovim that has the plugin, and prints an empty object if it held.
local input = vim.json.decode(arg[1])
local t = { input = input, choose = nil }

function t.await(what, condition)
  if not vim.wait(input.patience_ms, condition, 10) then
    local state = { log = require("isolate.messages").log, marks = t.marks(), list = t.entries() }
    state.chat = t.chat_text()
    error(("gave up waiting for %s\n%s"):format(what, vim.inspect(state)), 2)
  end
end

function t.same(got, want)
  if not vim.deep_equal(got, want) then
    error(("got %s, want %s"):format(vim.inspect(got), vim.inspect(want)), 2)
  end
end

function t.has(text, part)
  if not text:find(part, 1, true) then
    error(("no %q in:\n%s"):format(part, text), 2)
  end
end

function t.keys(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), "mtx", false)
end

function t.text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), "\n")
end

function t.edit(path)
  vim.cmd.edit(vim.fn.fnameescape(path))
  t.await("the server to attach", function()
    return vim.lsp.get_clients({ name = "isolate", bufnr = 0 })[1]
  end)
end

-- The current buffer's markers, each as "LINE SIGN VIRTUAL-TEXT".
function t.marks()
  local namespace = vim.api.nvim_create_namespace("isolate")
  return vim.tbl_map(function(mark)
    return ("%d %s%s"):format(mark[2] + 1, vim.trim(mark[4].sign_text), mark[4].virt_text[1][1])
  end, vim.api.nvim_buf_get_extmarks(0, namespace, 0, -1, { details = true }))
end

function t.await_mark(prefix)
  t.await("the mark " .. prefix, function()
    return #t.marks() == 1 and vim.startswith(t.marks()[1], prefix)
  end)
end

function t.entries()
  return vim.tbl_map(function(item)
    return ("%s:%d:%d %s"):format(vim.fn.bufname(item.bufnr), item.lnum, item.col, item.text)
  end, vim.fn.getqflist())
end

function t.await_message(part)
  t.await("the message " .. part, function()
    return table.concat(require("isolate.messages").log, "\n"):find(part, 1, true)
  end)
end

-- Runs start, which asks for a find, and ends on the best finding. A busy machine
-- may make the answer late, and then the user goes there by the quickfix list.
function t.find(start)
  local results, ending = require("isolate.results"), nil
  local show = results.show
  results.show = function(...)
    ending = ...
    show(...)
  end
  start()
  t.await("the find to end", function()
    return ending
  end)
  results.show = show
  if not ending.prompt then
    vim.cmd.cfirst()
  end
  t.same(vim.fs.normalize(vim.fn.expand("%:.")), input.target)
  t.same(vim.api.nvim_win_get_cursor(0), { input.line, input.column })
end

-- What the windows that float without the cursor show.
function t.notices()
  local lines = {}
  for _, window in ipairs(vim.api.nvim_list_wins()) do
    if not vim.api.nvim_win_get_config(window).focusable then
      vim.list_extend(lines, vim.fn.getbufline(vim.fn.winbufnr(window), 1, "$"))
    end
  end
  return table.concat(lines, "\n")
end

function t.chat_text()
  return table.concat(vim.fn.getbufline("isolate://chat", 1, "$"), "\n")
end

-- Waits for the chat's turn to end with this in its buffer.
function t.await_chat(part)
  t.await(("%q in the chat"):format(part), function()
    return require("isolate").statusline():find("chatting") == nil
      and t.chat_text():find(part, 1, true)
  end)
end

-- The user's picker takes the first entry that holds t.choose.
vim.ui.select = function(items, options, pick)
  for index, item in ipairs(items) do
    if options.format_item(item):find(t.choose, 1, true) then
      return pick(item, index)
    end
  end
  error(("no %q among %s"):format(t.choose, vim.inspect(vim.tbl_map(options.format_item, items))))
end

function t.code_action(title)
  t.choose = title
  vim.lsp.buf.code_action()
end

-- Installs the plugin by a plain runtime path.
function t.setup(options)
  vim.opt.runtimepath:prepend(input.repository)
  require("isolate").setup(options or { cmd = { input.server }, settings = input.settings })
  vim.cmd("runtime! plugin/isolate.lua")
end

local scenario = assert(loadfile("scenarios/" .. input.scenario .. ".lua"))()
vim.o.verbose = 0 -- as in an editor; a script starts at 1, which makes errors of silent failures
vim.fn.chdir(input.root)
local held, failure = xpcall(scenario, debug.traceback, t, input)
if not held then -- Neovim's own report is lost while Insert mode is pending
  io.write(failure)
  os.exit(1)
end
t.same(vim.v.errmsg, "")
io.write("{}")

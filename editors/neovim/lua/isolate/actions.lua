-- What each subcommand does: gather its input, and hand it to the server.
local client = require("isolate.client")
local findings = require("isolate.findings")
local messages = require("isolate.messages")
local quickfix = require("isolate.quickfix")
local range_of = require("isolate.text").range_of
local verdicts = require("isolate.verdicts")

---@type table<string, fun(call: isolate.Call, command: string)>
local M = {}

---The Visual selection if the range came from it, else the range's lines.
---@param lines [integer, integer]
---@return string
---@return lsp.Range
local function selected_text(lines)
  local from, to = vim.fn.getpos("'<"), vim.fn.getpos("'>")
  if from[2] == lines[1] and to[2] == lines[2] and vim.fn.visualmode() ~= "" then
    local text = table.concat(vim.fn.getregion(from, to, { type = vim.fn.visualmode() }), "\n")
    local exact = vim.fn.visualmode() == "v"
      and vim.lsp.util.make_given_range_params(nil, nil, 0, "utf-16")
    return text, exact and exact.range or range_of(lines)
  end
  return table.concat(vim.api.nvim_buf_get_lines(0, lines[1] - 1, lines[2], false), "\n"),
    range_of(lines)
end

---Only a leading % is expanded: expand() would run a name in backticks.
---@param text string
---@return string
local function absolute(text)
  local path = text:find("^%%[:%l]*$") and vim.fn.expand(text) or text:gsub("\\ ", " ")
  return vim.fs.abspath(vim.fs.normalize(path))
end

---Acts on the text that was typed, else asks for it.
---@param text string
---@param prompt string
---@param act fun(text: string)
local function with_text(text, prompt, act)
  if text ~= "" then
    act(text)
    return
  end
  vim.ui.input({ prompt = prompt }, function(typed)
    if typed and typed ~= "" then
      act(typed)
    end
  end)
end

function M.find(call, command)
  local argument, query = { uri = client.uri() }, call.text
  while query:find("^%-%-depth=") or query:find("^%-%-stakes=") do
    local name, value, rest = query:match("^%-%-(%l+)=(%S*)%s*(.*)")
    argument[name], query = value, rest
  end
  ---@param text? string
  ---@param range? lsp.Range Where in the buffer it is from, for the server to mask secrets.
  local function ask(text, range)
    if text and text ~= "" then
      argument.query, argument.range = text, argument.uri and range
      client.execute(command, argument)
    end
  end
  if query ~= "" then
    ask(query)
  elseif call.lines then
    ask(selected_text(call.lines))
  else
    local name = vim.fn.expand("<cword>")
    local position = vim.lsp.util.make_position_params(0, "utf-16").position
    local is_on_name = argument.uri and vim.fn.search([[\%#\k]], "cn", vim.fn.line(".")) > 0
    vim.ui.input({ prompt = "Find where this is implemented: ", default = name }, function(text)
      -- Left as it is, the name means this use of it, as in the code action.
      if is_on_name and text == name then
        argument.position = position
        ask(text, { start = position, ["end"] = position })
      else
        ask(text)
      end
    end)
  end
end

function M.review(call, command)
  local argument = { uri = client.uri() }
  if call.text ~= "" then
    argument.uri = vim.uri_from_fname(absolute(call.text))
  elseif not argument.uri then
    messages.error("this buffer is not a file: name a file or a folder to review")
    return
  elseif call.lines then
    argument.range = range_of(call.lines)
  end
  client.execute(command, argument)
end

function M.changes(call, command)
  local argument = { uri = client.uri(), base = call.text:match("^%-%-base=(.+)") }
  if call.text == "--staged" then
    argument.staged = true
  elseif call.text ~= "" and not argument.base then
    argument.diff = call.text
  end
  client.execute(command, argument)
end

function M.map(call, command)
  local path = call.text ~= "" and call.text or client.uri() and "%:p:h" or "."
  client.execute(command, { path = absolute(path), uri = client.uri() })
end

function M.fleet(call, command)
  local first, last = unpack(call.lines or { 1, -1 })
  local lines = vim.api.nvim_buf_get_lines(0, first - 1, last, false)
  -- The blank lines make each brief's number that of its line in the buffer.
  local text = ("\n"):rep(first - 1) .. table.concat(lines, "\n")
  client.execute(command, { lines = text, uri = client.uri() })
end

function M.save(call, command)
  with_text(call.text, "Save the note as: ", function(text)
    local path, overwrites = text:gsub("^%-%-overwrite%s+", "")
    client.execute(command, { path = absolute(path), overwrite = overwrites > 0 })
  end)
end

for _, name in ipairs({ "check", "confirm", "reject", "forget" }) do
  M[name] = verdicts.on_finding
end

M.rejected = verdicts.list_rejected

function M.refs(call)
  local walk = require("isolate.walk")
  local from = walk.start_of(call.text)
  if from then
    walk.start(from)
  else
    with_text("", "Whose callers? ", function(text)
      walk.start({ target = text })
    end)
  end
end

function M.history(call, command)
  local from = require("isolate.walk").start_of(call.text)
  if from then
    client.execute(command, from)
  else
    with_text("", "Whose history? ", function(text)
      client.execute(command, { target = text })
    end)
  end
end

function M.undo(_, command)
  client.execute(command, {})
end

function M.embed(_, command)
  client.execute(command, {})
end

function M.model(call)
  require("isolate.model").choose(call.text)
end

function M.clear(_, command)
  for _, each in ipairs(vim.lsp.get_clients({ name = "isolate" })) do
    client.execute(command, {}, each)
  end
end

for _, name in ipairs({ "chat", "attach", "resume" }) do
  M[name] = function(call)
    require("isolate.chat.actions")[name](call)
  end
end

function M.list()
  if #findings.all() == 0 then
    messages.info("there are no findings; try :Isolate find")
    return
  end
  quickfix.fill("all findings", findings.all())
  quickfix.open()
end

function M.cancel()
  require("isolate.status").cancel()
end

function M.log()
  require("isolate.float").open(
    messages.log[1] and messages.log or { "Nothing yet." },
    "isolate",
    "q close"
  )
end

function M.build()
  require("isolate.binary").build()
end

---The action that a job's declaration gives. It takes its text only from the
---user: never from a buffer, a range or an option.
---@param subcommand isolate.Subcommand
---@return fun(call: isolate.Call, command: string)
local function declared(subcommand)
  return function(call, command)
    local uri = client.uri()
    if subcommand.at_cursor and call.text == "" and uri then
      local position = vim.lsp.util.make_position_params(0, "utf-16").position
      client.execute(command, { uri = uri, position = position })
    elseif subcommand.argument == "" then
      client.execute(command, { uri = uri })
    else
      with_text(call.text, subcommand.name:gsub("^%l", string.upper) .. ": ", function(text)
        client.execute(command, { [subcommand.argument] = text, uri = uri })
      end)
    end
  end
end

for _, subcommand in ipairs(require("isolate.commands").list) do
  M[subcommand.name] = M[subcommand.name] or declared(subcommand)
end

return M

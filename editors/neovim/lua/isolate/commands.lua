-- The subcommands of :Isolate. This loads at startup, so the work is elsewhere.

---@class isolate.Call
---@field text string What follows the subcommand's name.
---@field lines? [integer, integer] The range, if one was given.

---@class isolate.Subcommand
---@field name string Also its function in isolate.actions.
---@field title string
---@field command? string The server's command that it runs.
---@field ranged? boolean
---@field complete? fun(lead: string): string[]

local M = {}

---@return string[]
local function finding_ids()
  return vim.tbl_map(function(marker)
    return marker.id
  end, require("isolate.findings").all())
end

---@param lead string
---@return string[]
local function files(lead)
  return vim.fn.getcompletion(lead, "file")
end

---@type isolate.Subcommand[]
M.list = {
  {
    name = "find",
    title = "Find where something is implemented",
    command = "isolate.find",
    ranged = true,
    complete = function()
      return { "--depth=index", "--depth=quick", "--depth=deep", "--stakes=high" }
    end,
  },
  {
    name = "review",
    title = "Review this module",
    command = "isolate.review",
    ranged = true,
    complete = files,
  },
  {
    name = "changes",
    title = "Review my changes",
    command = "isolate.reviewChanges",
    complete = function()
      return { "--staged", "--base=", "HEAD^!" }
    end,
  },
  {
    name = "ask",
    title = "Ask a question",
    command = "isolate.ask",
    complete = function()
      return require("isolate.client").agents()
    end,
  },
  { name = "map", title = "Map this module", command = "isolate.map", complete = files },
  { name = "run", title = "Run a command", command = "isolate.run", complete = files },
  { name = "fleet", title = "Ask each line as a fleet", command = "isolate.fleet", ranged = true },
  {
    name = "save",
    title = "Save the last result as a note",
    command = "isolate.save",
    complete = files,
  },
  {
    name = "check",
    title = "Spot-check a finding",
    command = "isolate.check",
    complete = finding_ids,
  },
  {
    name = "confirm",
    title = "Confirm a finding",
    command = "isolate.confirm",
    complete = finding_ids,
  },
  {
    name = "reject",
    title = "Reject a finding",
    command = "isolate.reject",
    complete = finding_ids,
  },
  { name = "clear", title = "Clear the markers", command = "isolate.clear" },
  { name = "chat", title = "Chat", ranged = true },
  { name = "attach", title = "Attach a result to the chat" },
  { name = "resume", title = "Resume a conversation" },
  { name = "list", title = "List all findings" },
  { name = "cancel", title = "Cancel the running jobs" },
  { name = "log", title = "Show recent answers, receipts and messages" },
  { name = "build", title = "Build the server" },
}

---@param name string
---@return isolate.Subcommand?
local function named(name)
  return vim.iter(M.list):find(function(subcommand)
    return subcommand.name == name
  end)
end

---@return string[]
local function names()
  return vim.tbl_map(function(subcommand)
    return subcommand.name
  end, M.list)
end

---@param input vim.api.keyset.create_user_command.command_args
function M.run(input)
  local name, text = input.args:match("^%s*(%S*)%s*(.-)%s*$")
  local call = { text = text, lines = input.range > 0 and { input.line1, input.line2 } or nil }
  ---@param subcommand? isolate.Subcommand
  local function start(subcommand)
    if subcommand then
      require("isolate.actions")[subcommand.name](call, subcommand.command)
    end
  end
  if name == "" then
    vim.ui.select(M.list, {
      prompt = "Isolate",
      format_item = function(subcommand)
        return subcommand.title
      end,
    }, start)
  elseif named(name) then
    start(named(name))
  else
    local known = table.concat(names(), ", ")
    require("isolate.messages").error(("unknown subcommand %q; there is %s"):format(name, known))
  end
end

---@param lead string
---@param line string
---@param column integer
---@return string[]
function M.complete(lead, line, column)
  local name = line:sub(1, column):match("Iso%a*%s+(%S+)%s")
  local subcommand = name and named(name)
  if name and not (subcommand and subcommand.complete) then
    return {}
  end
  return vim.tbl_filter(function(candidate)
    return vim.startswith(candidate, lead)
  end, subcommand and subcommand.complete(lead) or names())
end

return M

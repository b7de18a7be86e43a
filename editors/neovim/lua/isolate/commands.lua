-- The subcommands of :Isolate. This loads at startup, so the work is elsewhere.

---@class isolate.Call
---@field text string What follows the subcommand's name.
---@field lines? [integer, integer] The range, if one was given.

---@class isolate.Subcommand
---@field name string Also its function in isolate.actions.
---@field title string
---@field command? string The server's command that it runs.
---@field argument? string The member that the typed text goes in.
---@field at_cursor? boolean Whether the cursor stands in for that text.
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

---What the declarations of the server's jobs leave to this plugin.
---@type table<string, { ranged?: boolean, complete?: fun(lead: string): string[] }>
local extras = {
  find = {
    ranged = true,
    complete = function()
      return { "--depth=index", "--depth=quick", "--depth=deep", "--stakes=high" }
    end,
  },
  review = { ranged = true, complete = files },
  changes = {
    complete = function()
      return { "--staged", "--base=", "HEAD^!" }
    end,
  },
  ask = {
    complete = function()
      return require("isolate.client").agents()
    end,
  },
  map = { complete = files },
  run = { complete = files },
  fleet = { ranged = true },
}

local jobs_file = vim.fs.joinpath(vim.fs.dirname(debug.getinfo(1, "S").source:sub(2)), "jobs.json")

---@type isolate.Subcommand[]
M.list = vim.tbl_map(function(job)
  return vim.tbl_extend("error", job, { name = job.subcommand }, extras[job.subcommand] or {})
end, vim.json.decode(table.concat(vim.fn.readfile(jobs_file), "\n")))

vim.list_extend(M.list, {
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
  {
    name = "forget",
    title = "Take back a verdict",
    command = "isolate.forget",
    complete = finding_ids,
  },
  { name = "undo", title = "Undo the last verdict", command = "isolate.undo" },
  { name = "rejected", title = "List the rejected findings, to bring one back" },
  { name = "embed", title = "Turn on search by meaning", command = "isolate.embed" },
  { name = "model", title = "Try the model" },
  { name = "clear", title = "Clear the markers", command = "isolate.clear" },
  { name = "chat", title = "Chat", ranged = true },
  { name = "attach", title = "Attach a result to the chat" },
  { name = "resume", title = "Resume a conversation" },
  { name = "list", title = "List all findings" },
  { name = "cancel", title = "Cancel the running jobs" },
  { name = "log", title = "Show recent answers and messages, and what each job sent" },
  { name = "build", title = "Build the server" },
})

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

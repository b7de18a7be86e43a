-- A trace, then callers of callers, a guess among them, and a commit's change.
return function(t, input)
  local function await_entry(part)
    local found
    t.await(part .. " in the quickfix list", function()
      found = vim.iter(ipairs(t.entries())):find(function(_, entry)
        return entry:find(part, 1, true)
      end)
      return found
    end)
    return found
  end
  t.setup()
  t.edit("queue.js")

  vim.cmd("Isolate trace " .. input.flow)
  t.same(await_entry("audit · step 3, unverified"), 3)
  t.has(t.entries()[2], "work · step 2, hypothesis")
  vim.cmd.cc(2)
  t.same({ vim.fn.expand("%:t"), vim.fn.line(".") }, { "worker.js", 3 })

  vim.cmd.copen()
  vim.fn.cursor(2, 1)
  vim.cmd("Isolate refs") -- from a finding
  await_entry("Called by: start")
  vim.cmd.cclose()

  t.edit("queue.js")
  vim.fn.search("drain")
  t.code_action("List callers")
  await_entry("? guess, Called by: poke │ thing.drain();")
  await_entry("Implementations: UrgentQueue.drain")
  await_entry("Tests: worker.test.js")
  local row = await_entry(":4:15 Called by: work")
  vim.cmd.copen()
  vim.fn.cursor(row, 1)
  vim.cmd("Isolate refs")
  await_entry("Called by: start")
  await_entry("Calls: Queue.drain")
  vim.cmd.colder()
  await_entry("poke")
  vim.cmd.cnewer()

  vim.fn.cursor(await_entry("Calls: Queue.drain"), 1)
  vim.cmd("Isolate history")
  local function await_history(part)
    t.await(part .. " in the history", function()
      return table.concat(vim.fn.getbufline("isolate://history", 1, "$")):find(part, 1, true)
    end)
  end
  await_history("History of Queue.drain")
  vim.api.nvim_set_current_win(vim.fn.bufwinid("isolate://history"))
  vim.fn.search("Add a queue")
  t.keys("<CR>")
  await_history("+    this.jobs = [];")
end

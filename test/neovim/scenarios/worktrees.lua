-- Verdicts hold in another worktree of the repository, and after its folder moves.
return function(t, input)
  local function leave()
    vim.cmd("silent %bwipeout!")
    vim.lsp.get_clients()[1]:stop()
    t.await("the server to stop", function()
      return #vim.lsp.get_clients() == 0 and #require("isolate.findings").all() == 0
    end)
  end
  local function expect_verdicts(root)
    vim.fn.chdir(root)
    t.edit("queue.js")
    t.await_mark("2 ✓ confirmed")
    local offered
    vim.ui.select = function(items, options)
      offered = vim.tbl_map(options.format_item, items)
    end
    vim.cmd("Isolate rejected")
    t.await("the rejected findings", function()
      return offered
    end)
    t.same(#offered, 1)
    t.has(offered[1], "lib/worker.js:15")
  end

  t.setup()
  for name, verdict in pairs({ ["Queue.drain"] = "confirm", audit = "reject" }) do
    vim.cmd("Isolate find " .. name)
    t.await("the answer for " .. name, function()
      return (t.entries()[1] or ""):find(name, 1, true)
    end)
    vim.cmd("cfirst | Isolate " .. verdict)
    t.await("the verdict", function()
      return not (t.entries()[1] or ""):find("? " .. name, 1, true)
    end)
  end

  leave()
  expect_verdicts(input.worktree)
  leave()
  assert(vim.uv.fs_rename(input.root, input.moved))
  expect_verdicts(input.moved)
end

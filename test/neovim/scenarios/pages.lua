-- Map, ask, save, fleet and run, each of which ends in a page.
return function(t, input)
  local function page(job, part)
    local window
    t.await(("%q in the page of %s"):format(part, job), function()
      window = vim.fn.bufwinid("isolate://" .. job)
      local lines = window > 0 and vim.fn.getbufline(vim.fn.winbufnr(window), 1, "$") or {}
      return table.concat(lines, "\n"):find(part, 1, true)
    end)
    return window
  end
  t.setup()
  t.edit(input.target)
  local code = vim.api.nvim_get_current_win()

  t.code_action("Map this module (folder réseau)")
  local window = page("map", input.name)
  t.same(vim.api.nvim_get_current_win(), code)
  t.edit(input.caller)
  vim.api.nvim_set_current_win(window)
  t.keys("-")
  t.same(page("map", input.caller), window)
  local folder = vim.fn.search("^  réseau/")
  t.same(vim.fn.foldclosed(folder), folder)
  t.has(vim.fn.foldtextresult(folder), "▸ réseau/  1 file")
  t.keys("<Tab>")
  t.same(vim.fn.foldclosed(folder), -1)
  t.keys("<CR>")
  page("map", "Map of réseau/")
  t.keys("zR")
  t.same(vim.fn.search("js:" .. input.line) > 0, true)
  t.keys("<CR>")
  t.same({ vim.fs.normalize(vim.fn.expand("%:.")), vim.fn.line(".") }, { input.target, input.line })
  t.same({ vim.api.nvim_get_current_win(), vim.wo.foldmethod }, { code, "manual" })

  t.same(vim.fn.getcompletion("Isolate ask @as", "cmdline"), { "@ask" })
  vim.cmd("Isolate ask @ask " .. input.question)
  window = page("ask", "The pause grows")
  local visible = vim.api.nvim_win_call(window, function()
    local shown = {}
    for row, line in ipairs(vim.fn.getbufline("isolate://ask", 1, "$")) do
      for column = 1, #line do
        shown[#shown + 1] = vim.fn.synconcealed(row, column)[1] == 0 and line:sub(column, column)
          or nil
      end
    end
    return table.concat(shown)
  end)
  t.has(visible, ("1. %s:%d %s (hypothesis)"):format(input.target, input.line, input.name))
  t.has(visible, "read ~")
  t.has(t.entries()[1], input.why)

  vim.cmd("Isolate save notes/my note.md")
  t.await_message("saved notes/my note.md")
  t.has(table.concat(vim.fn.readfile("notes/my note.md"), "\n"), input.why)
  vim.cmd("Isolate save notes/my note.md")
  t.await_message("it exists")

  vim.cmd.enew()
  vim.api.nvim_buf_set_lines(0, 0, -1, false, { "not asked", "how does the pause grow?", "{x" })
  vim.cmd("2,3Isolate fleet")
  page("fleet", "Line 2: how does the pause grow?")
  page("fleet", "Error:** line 3")

  vim.fn.writefile({ "package app", "var = 1" }, "bad one.go")
  vim.cmd("Isolate run gofmt -l 'bad one.go'")
  page("run", "Failed with status 2")
  t.has(t.entries()[1], "bad one.go:2:1")
  vim.api.nvim_set_current_win(window)
  vim.fn.search("^Log: ")
  t.keys("<CR>")
  t.same({ vim.api.nvim_get_current_win(), vim.fn.expand("%:e") }, { code, "log" })
  vim.cmd(("Isolate run sh -c 'echo broken, as is [%s:3]; exit 1'"):format(input.caller))
  vim.api.nvim_set_current_win(page("run", "Failed with status 1"))
  t.same(vim.fn.search([[^broken, as is \[\zs]]) > 0, true)
  t.keys("<CR>")
  t.same({ vim.api.nvim_get_current_win(), vim.fn.expand("%:t") }, { code, input.caller })
  t.same({ vim.fn.line("."), vim.fn.bufwinid("isolate://run") }, { 3, window })
  vim.cmd("Isolate run gofmt -l notes")
  t.await_message("Passed: gofmt -l notes")
  t.same(t.entries(), {})
  t.same(vim.fn.bufexists("isolate://run"), 0)
end

-- A conversation from its first message to its compaction, and back after a restart.
return function(t, input)
  local function here()
    return vim.fs.normalize(vim.fn.expand("%:.")) .. ":" .. vim.fn.line(".")
  end
  local function say(keys, reply)
    t.keys(":Isolate chat<CR>" .. keys .. "<CR>")
    t.await_chat(reply)
  end
  local function go_to_chat_line(part)
    vim.fn.win_gotoid(vim.fn.bufwinid("isolate://chat"))
    assert(vim.fn.search("\\V" .. part, "w") > 0, part)
  end
  t.setup()
  t.edit(input.caller)
  t.keys("Go// unsaved<Esc>")

  -- A delegated lookup is shown and marked, and both it and the answer lead to the code.
  say(input.question, input.answer)
  t.has(t.chat_text(), "❯ " .. input.question .. "\n\n▸ ask: " .. input.question)
  t.same(t.text(), "")
  go_to_chat_line(input.caller .. ":3")
  t.keys("<CR>")
  t.same(here(), input.caller .. ":3")
  go_to_chat_line(input.why)
  t.keys(":Isolate confirm<CR><CR>")
  t.same(here(), input.target .. ":" .. input.line)
  t.await_mark(input.line .. " ✓")

  -- The scripted model repeats what it is sent.
  t.edit(input.caller)
  t.keys("Vk:Isolate chat<CR>")
  t.has(vim.wo.winbar, input.caller .. ":")
  say("100%<C-j>two lines", "</context>\n\n100%\ntwo lines")
  t.has(t.chat_text(), "The selection, in " .. input.caller)
  t.keys("<C-w>t")
  t.keys("GV:Isolate chat and this?<CR>")
  t.await_chat("// unsaved\n</context>\n\nand this?")

  vim.cmd("Isolate map")
  t.await("the map", function()
    return vim.fn.bufexists("isolate://map") == 1
  end)
  vim.cmd("Isolate attach")
  say("mapped", 'The result of "map: ')

  -- Ctrl-C ends the turn only, and a message typed meanwhile is kept.
  t.keys(":Isolate chat<CR>" .. input.stall .. "<CR>too early<CR>")
  t.await_message("still answering")
  t.same(t.text(), "too early")
  t.await("the spinner", function()
    return t.chat_text():find("Ctrl-C cancels", 1, true)
  end)
  vim.cmd("bdelete " .. vim.fn.bufnr("isolate://chat"))
  t.keys(":Isolate chat<CR><C-c>")
  t.await_chat("Cancelled.")
  t.keys("<Up>")
  t.same(t.text(), input.stall)
  t.keys("cc<Esc>")
  say("/cac<Tab>", "The prefix never broke.")
  t.has(t.chat_text(), "█")

  -- The note opens, and what is typed there is all that the next conversation has.
  local name = vim.wo[vim.fn.bufwinid("isolate://chat")].winbar:match("isolate (%S+)")
  say("/compact", "Now in " .. name .. ".2")
  t.has(t.text(), input.decision)
  t.keys("Go- Edited by me.<Esc>")
  say("go on", "- Edited by me.")

  vim.uv.kill(tonumber(vim.api.nvim_get_proc_children(vim.fn.getpid())[1]), "sigterm")
  t.await("the server to stop", function()
    return not vim.lsp.get_client_by_id(1)
  end)
  t.choose = name .. " ·"
  vim.cmd("Isolate resume")
  t.await_chat("Resumed " .. name)
  t.has(t.chat_text(), input.answer)
  t.same(t.chat_text():find("Edited by me"), nil)
  go_to_chat_line(input.why)
  t.keys("<CR>")
  t.same(here(), input.target .. ":" .. input.line)

  t.keys(":Isolate chat<CR><Esc>q")
  t.same({ vim.fn.bufwinid("isolate://chat"), vim.fn.bufwinid("isolate://message") }, { -1, -1 })
end

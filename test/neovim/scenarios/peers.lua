-- Beside a real gopls, a name is resolved by that; without it, by our own graph.
return function(t)
  t.setup()
  local results, ending = require("isolate.results"), nil
  local show = results.show
  results.show = function(...)
    ending = ...
    show(...)
  end
  local function ask(pattern, title)
    vim.cmd.buffer("main.go") -- :edit would detach gopls
    vim.fn.search(pattern, "w")
    ending = nil
    t.code_action(title)
    t.await("an answer about " .. pattern, function()
      return ending
    end)
    return ending
  end
  -- The first questions may come while gopls is still loading.
  local function ask_until_gopls_answers(pattern, title, basis_of)
    local deadline = vim.uv.now() + t.input.patience_ms
    while basis_of(ask(pattern, title)) ~= "server" do
      assert(vim.uv.now() < deadline, "gopls never answered: " .. vim.inspect(ending.result))
      vim.wait(200)
    end
    return ending
  end

  t.edit("main.go")
  local alone = ask([[door\.\zsClose]], "Find where").markers
  t.same({ #alone, alone[1].symbol, alone[1].basis }, { 1, "Door.Close", "resolved" })

  vim.cmd.buffer("main.go")
  local gopls = vim.lsp.start({ name = "gopls", cmd = { "gopls" }, root_dir = t.input.root })
  local found = ask_until_gopls_answers([[door\.\zsClose]], "Find where", function(answer)
    return answer.markers[1].basis
  end)
  t.same({ #found.markers, found.markers[1].symbol }, { 1, "Door.Close" })

  vim.cmd.buffer("main.go")
  vim.fn.search([[door\.\zsClose]], "w")
  local here = vim.lsp.util.make_position_params(0, "utf-16")
  local isolate, listed = vim.lsp.get_clients({ name = "isolate" })[1], nil
  t.await("gopls to list the callers", function()
    local params = { uri = here.textDocument.uri, position = here.position }
    listed = assert(isolate:request_sync("isolate/refs", params, t.input.patience_ms, 0)).result
    return listed.references[1].basis == "server"
  end)
  t.same({ listed.result.total, listed.references[1]["in"] }, { 1, "main" })

  found = ask_until_gopls_answers([[strings\.\zsTrimSpace]], "Find where", function(answer)
    return answer.result.outside.basis
  end)
  t.await_message("declared outside the workspace, in strings")
  t.has(found.outside_location.uri, "/strings/strings.go")
  t.same(vim.inspect(found.result):find("strings.go", 1, true), nil)
  if found.prompt then
    t.has(vim.api.nvim_get_current_line(), "func TrimSpace(")
  end

  -- It writes to the home folder, which the test is about to remove.
  vim.lsp.get_client_by_id(gopls):stop(true)
  t.await("gopls to end", function()
    return not vim.lsp.get_client_by_id(gopls)
  end)
end

-- The server's commands, the subcommands, the help file and the manual agree.
return function(t, input)
  t.setup()
  local function read(path)
    return table.concat(vim.fn.readfile(vim.fs.joinpath(input.repository, path)), "\n")
  end
  local function matches(text, pattern)
    local found = {}
    for name in text:gmatch(pattern) do
      found[name] = true
    end
    return found
  end
  local help, manual = read("editors/neovim/doc/isolate.txt"), read("docs/editors.md")

  local names, titles = {}, {}
  for _, subcommand in ipairs(require("isolate.commands").list) do
    names[subcommand.name] = true
    if subcommand.command then
      titles[subcommand.command] = subcommand.title
    end
    t.same(type(require("isolate.actions")[subcommand.name]), "function")
    t.has(vim.fn.maparg(("<Plug>(isolate-%s)"):format(subcommand.name), "n"), subcommand.name)
  end
  t.same(titles, input.commands)
  t.same(matches(help, "%*:Isolate%-(%l+)%*"), names)
  t.same(matches(help, "%*<Plug>%(isolate%-(%l+)%)%*"), names)
  t.same(matches(manual, "\n| `:Isolate (%l+)"), names)

  for option in pairs(require("isolate.options").types) do
    t.has(help, "\n  `" .. option .. "`")
    t.has(manual, "\n| `" .. option .. "`")
  end

  -- Plugin managers make no tags outside the root's doc folder, so ours are committed.
  local copy = vim.fn.tempname()
  vim.fn.mkdir(copy)
  vim.fn.writefile(vim.split(help, "\n"), copy .. "/isolate.txt")
  vim.cmd.helptags(copy)
  t.same(read("editors/neovim/doc/tags"), table.concat(vim.fn.readfile(copy .. "/tags"), "\n"))
end

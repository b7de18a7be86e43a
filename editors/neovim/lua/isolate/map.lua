-- A map as a tree of folds.
local page = require("isolate.page")
local text = require("isolate.text")

---@class isolate.Part
---@field name string A path to drill into.
---@field title? string Set for a part of a file, whose name then ends in its line.
---@field size string
---@field about string
---@field imports { part: string }[]
---@field items { name: string, path: string, line: integer }[]

---@alias isolate.Map { whole: isolate.Part, parts: isolate.Part[], left_out: string[], notes: string[] }

---A line of the tree. <CR> opens its file, or else maps its folder.
---@alias isolate.Branch { name: string, aside?: string, depth: integer, file?: string, line?: integer, folder?: string }

local M = {}

local namespace = vim.api.nvim_create_namespace("isolate.map")

---@type isolate.Branch[]
local branches = {}

---@param name string
---@param depth integer
---@param in_file boolean
---@return isolate.Branch
local function branch_to(name, depth, in_file)
  local file, line = name:match("^(.*):(%d+)$")
  if in_file and file then
    return { name = name, depth = depth, file = file, line = tonumber(line) }
  end
  return { name = name, depth = depth, [name:find("/%*?$") and "folder" or "file"] = name }
end

---@param part isolate.Part
---@param in_file boolean
local function add_contents(part, in_file)
  if part.about ~= "" then
    table.insert(branches, { name = "", aside = part.about, depth = 1 })
  end
  for _, item in ipairs(part.items) do
    local aside = ("%s:%d"):format(item.path, item.line)
    table.insert(
      branches,
      { name = item.name, aside = aside, depth = 1, file = item.path, line = item.line }
    )
  end
  for _, import in ipairs(part.imports) do
    local branch = branch_to(import.part, 1, in_file)
    branch.name = "imports " .. branch.name
    table.insert(branches, branch)
  end
end

---@param map isolate.Map
local function grow(map)
  local in_file = not vim.endswith(map.whole.name, "/")
  branches = { { name = "Map of " .. map.whole.name, aside = map.whole.size, depth = 0 } }
  add_contents(map.whole, in_file)
  for _, part in ipairs(map.parts) do
    local branch = branch_to(part.name, 0, in_file)
    branch.name, branch.aside = part.title or part.name, part.size
    table.insert(branches, branch)
    add_contents(part, in_file)
  end
  if #map.left_out > 0 then
    table.insert(branches, { name = ("%d more"):format(#map.left_out), depth = 0 })
  end
  for _, name in ipairs(map.left_out) do
    table.insert(branches, branch_to(name, 1, in_file))
  end
  for _, note in ipairs(map.notes) do
    table.insert(branches, { name = "", aside = note, depth = 0 })
  end
end

---@param branch isolate.Branch
---@return string name
---@return string aside
local function words_of(branch)
  local name = ("  "):rep(branch.depth + 1) .. text.one_line(branch.name)
  local gap = branch.name ~= "" and branch.aside and "  " or ""
  return name, gap .. text.one_line(branch.aside or "")
end

---@param branch isolate.Branch
---@return string
local function highlight_of(branch)
  return branch.folder and "Directory" or branch.depth == 0 and "Title" or "Identifier"
end

---The 'foldexpr'.
---@return string
function M.fold()
  local branch, below = branches[vim.v.lnum], branches[vim.v.lnum + 1]
  if branch and branch.depth > 0 then
    return "1"
  end
  return below and below.depth > 0 and ">1" or "0"
end

---The 'foldtext'.
---@return [string, string][]
function M.fold_text()
  local branch = branches[vim.v.foldstart]
  local name, aside = words_of(branch)
  return { { "▸" .. name:sub(2), highlight_of(branch) }, { aside, "Comment" } }
end

---@param map isolate.Map
---@param root string The URI of the folder that its paths lead from.
---@param client_id integer
---@param opens boolean Whether windows may change now.
function M.show(map, root, client_id, opens)
  grow(map)
  local buffer = page.fill("map", {
    lines = vim.tbl_map(function(branch)
      return table.concat({ words_of(branch) })
    end, branches),
    client_id = client_id,
    opens = opens,
    options = {
      foldmethod = "expr",
      foldexpr = "v:lua.require'isolate.map'.fold()",
      foldtext = "v:lua.require'isolate.map'.fold_text()",
      foldenable = true,
      foldlevel = 0,
      fillchars = "fold: ",
      winhighlight = "Folded:Normal",
      wrap = false,
      winbar = " <Tab> fold · <CR> open or look inside · - up · q close",
    },
  })
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  for row, branch in ipairs(branches) do
    local name, aside = words_of(branch)
    vim.hl.range(buffer, namespace, highlight_of(branch), { row - 1, 0 }, { row - 1, #name })
    vim.hl.range(buffer, namespace, "Comment", { row - 1, #name }, { row - 1, #name + #aside })
  end

  ---@param path string
  local function drill(path)
    require("isolate.client").execute("isolate.map", { uri = root, path = path })
  end
  vim.keymap.set("n", "<Tab>", "<Cmd>silent! normal! za<CR>", { buffer = buffer, desc = "Fold" })
  vim.keymap.set("n", "-", function()
    drill(vim.fs.dirname((map.whole.name:gsub("/$", ""))))
  end, { buffer = buffer, desc = "Map the folder above" })
  vim.keymap.set("n", "<CR>", function()
    local closed = vim.fn.foldclosed(".")
    local branch = branches[closed > 0 and closed or vim.fn.line(".")]
    if branch.folder then
      drill(branch.folder)
    elseif branch.file then
      local uri = vim.uri_from_fname(vim.fs.joinpath(vim.uri_to_fname(root), branch.file))
      page.leave_for(text.location(uri, branch.line or 1))
    end
  end, { buffer = buffer, desc = "Open the file, or map the folder" })
end

return M

-- Asks the editor's other language servers about a name, for our server.
local M = {}

---@class isolate.PeerParams
---@field method "definition"|"implementation"|"references"
---@field uri string
---@field position lsp.Position

---Servers count columns in different units.
---@param locations (lsp.Location|lsp.LocationLink)[]
---@param from string Their encoding.
---@param to string
---@return lsp.Location[]
local function recode(locations, from, to)
  return vim.tbl_map(function(item)
    local character = vim.str_utfindex(item.text, to, item.col - 1, false)
    local start = { line = item.lnum - 1, character = character }
    return { uri = vim.uri_from_fname(item.filename), range = { start = start, ["end"] = start } }
  end, vim.lsp.util.locations_to_items(locations, from))
end

---The servers of a file's buffer. One that is not open has those of its file type and folder.
---@param file string
---@param method string
---@return vim.lsp.Client[]
local function servers_of(file, method)
  local filetype = vim.filetype.match({ filename = file })
  return vim.tbl_filter(function(client)
    local serves = vim.iter(pairs(client.attached_buffers)):any(function(buffer)
      local is_alike = vim.bo[buffer].filetype == filetype
        and client.root_dir
        and vim.fs.relpath(client.root_dir, file)
      return vim.api.nvim_buf_get_name(buffer) == file or is_alike
    end)
    return client.name ~= "isolate" and serves
  end, vim.lsp.get_clients({ method = method }))
end

---Returns the first answer that names a place. Neovim runs it in a coroutine,
---and our server stops waiting by itself.
---@param params isolate.PeerParams
---@return lsp.Location[]
function M.ask(params)
  local method = "textDocument/" .. params.method
  local here = { uri = params.uri, range = { start = params.position, ["end"] = params.position } }
  local waiter, pending = coroutine.running(), 0
  for _, client in ipairs(servers_of(vim.uri_to_fname(params.uri), method)) do
    local asked = {
      textDocument = { uri = params.uri },
      position = recode({ here }, "utf-16", client.offset_encoding)[1].range.start,
      context = params.method == "references" and { includeDeclaration = false } or nil,
    }
    local sent = client:request(method, asked, function(_, found)
      found = found and (vim.islist(found) and found or { found }) or {}
      pending = pending - 1
      if pending == 0 or pending > 0 and #found > 0 then
        pending = 0
        assert(coroutine.resume(waiter, recode(found, client.offset_encoding, "utf-16")))
      end
    end, (next(client.attached_buffers)))
    pending = pending + (sent and 1 or 0)
  end
  return pending > 0 and coroutine.yield() or {}
end

return M

-- The spot-check window.
local client = require("isolate.client")
local clip = require("isolate.text").clip
local findings = require("isolate.findings")
local float = require("isolate.float")

local M = {}

local namespace = vim.api.nvim_create_namespace("isolate.check")

---@param marker isolate.Marker
---@param command string
function M.send(marker, command)
  local argument = { id = marker.id, uri = marker.location.uri }
  client.execute(command, argument, vim.lsp.get_client_by_id(marker.client_id))
end

---The line number in front of a line of code; nil for prose.
---@param line string
---@return string?
local function gutter_of(line)
  return line:match("^[> ] +%d+ │") or line:match("^was │")
end

---@param buffer integer
---@param lines string[]
---@param marker isolate.Marker
local function colour(buffer, lines, marker)
  for row, line in ipairs(lines) do
    local gutter = gutter_of(line)
    local label = line:match("^%u[%l ]+:") or line:match("^Alternative %b():")
    local group = row == 1 and findings.highlight(marker) or gutter and "LineNr" or "Title"
    vim.api.nvim_buf_set_extmark(buffer, namespace, row - 1, 0, {
      end_col = #(gutter or label or ""),
      hl_group = group,
      line_hl_group = gutter and vim.startswith(gutter, ">") and "IsolateQuote" or nil,
    })
  end
end

---The rival or caller that a line names, else the finding itself.
---@param marker isolate.Marker
---@param line string
---@return lsp.Location
local function location_on(marker, line)
  local named = vim.iter({ marker.rivals, marker.callers }):flatten():find(function(place)
    return vim.endswith(line, (" %s:%d"):format(place.path, place.start_line))
  end)
  return named and named.location or marker.focus
end

---@param marker isolate.Marker
---@param text string
function M.show(marker, text)
  local lines = vim.tbl_map(function(line)
    return gutter_of(line) and clip(line, float.width()) or line
  end, vim.split(text, "\n"))
  local buffer =
    float.open(lines, "Spot-check", "c confirm · r reject · <CR> go there · q close")
  colour(buffer, lines, marker)

  ---@param key string
  ---@param description string
  ---@param act fun(line: string)
  local function map(key, description, act)
    vim.keymap.set("n", key, function()
      local line = vim.api.nvim_get_current_line()
      float.close()
      act(line)
    end, { buffer = buffer, nowait = true, desc = description })
  end
  map("c", "Confirm", function()
    M.send(marker, "isolate.confirm")
  end)
  map("r", "Reject", function()
    M.send(marker, "isolate.reject")
  end)
  map("<CR>", "Go there", function(line)
    require("isolate.results").jump(location_on(marker, line))
  end)
end

return M

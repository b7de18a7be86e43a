-- The cache explorer as coloured bars that fit the chat's window.
local text = require("isolate.text")

---@class isolate.CacheTurn
---@field number integer
---@field title string
---@field reused integer
---@field new integer
---@field kept_out integer
---@field cached? integer|vim.NIL
---@field break? { where: string, why: string }|vim.NIL

---@alias isolate.Cache { turns: isolate.CacheTurn[], context_tokens: integer, window_tokens: integer }

local M = {}

local PARTS = {
  { field = "reused", glyph = "█", label = "reused", highlight = "IsolateCacheReused" },
  { field = "new", glyph = "▒", label = "new", highlight = "IsolateCacheNew" },
  { field = "kept_out", glyph = "·", label = "kept out", highlight = "IsolateCacheKeptOut" },
}

---@param turn isolate.CacheTurn
---@param cells_per_token number
---@return isolate.Row bar
---@return isolate.Row figures
local function draw(turn, cells_per_token)
  local bar, figures = { { "  " } }, { { " " } }
  for _, part in ipairs(PARTS) do
    local tokens = turn[part.field]
    bar[#bar + 1] = { part.glyph:rep(math.ceil(tokens * cells_per_token)), part.highlight }
    figures[#figures + 1] = { (" %d %s,"):format(tokens, part.label), part.highlight }
  end
  local cached = type(turn.cached) == "number" and turn.cached or "?"
  figures[#figures + 1] = { (" provider %s"):format(cached), "IsolateChatAside" }
  return bar, figures
end

---@param cache isolate.Cache
---@param width integer
---@return isolate.Row[]
function M.rows(cache, width)
  local longest, rows, verdict = 1, {}, "The prefix never broke."
  for _, turn in ipairs(cache.turns) do
    longest = math.max(longest, turn.reused + turn.new + turn.kept_out)
  end
  for _, turn in ipairs(cache.turns) do
    local title = text.clip(turn.number .. " " .. text.one_line(turn.title), width)
    local cells = math.max(1, width - #PARTS - 2)
    vim.list_extend(rows, { { { title, "IsolateChatText" } }, draw(turn, cells / longest) })
    if type(turn["break"]) == "table" then
      local cause = ("The prefix broke at %s: %s."):format(turn["break"].where, turn["break"].why)
      rows[#rows + 1], verdict = { { "  " .. text.one_line(cause), "IsolateChatError" } }, ""
    end
  end
  local limit = cache.window_tokens > 0 and " of " .. cache.window_tokens or ""
  local size = ("The conversation holds %d tokens%s. %s"):format(
    cache.context_tokens,
    limit,
    verdict
  )
  rows[#rows + 1] = { { vim.trim(size), "IsolateChatAside" } }
  return rows
end

return M

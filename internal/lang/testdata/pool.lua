local util = require "util"
local M = {}
local MAX_IDLE <const> = 4

M.defaults = {
  size = 1,
  -- Runs on close.
  on_close = function(code) end,
  ["on-error"] = function() end,
}

local Pool = setmetatable({}, Base)

--- Doubles the wait.
---@param delay integer
function Pool:redial(delay)
  local text = [==[ end ]] function fake() ]==] .. "end"
  for i = 1, 3 do
    if i == 2 then
      goto continue
    elseif i == 3 then
      repeat delay = delay * 2 until true
    end
    ::continue::
  end
  local function wait() end
end

--[[ function commented()
end ]]

---@deprecated
M.net.connect = function(
  port
)
  return util.map(port, function(p)
    local inner = p
  end)
end

local drain = function() end

describe("a pool", function()
  it("dials twice", function()
    local pool = M.new()
  end)
end)

return M

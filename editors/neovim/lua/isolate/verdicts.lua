-- Works out which finding a spot-check or a verdict is about.
local client = require("isolate.client")
local findings = require("isolate.findings")
local messages = require("isolate.messages")
local quickfix = require("isolate.quickfix")

local M = {}

---Acts on the finding that is named, else the one at the cursor, else asks.
---@param call isolate.Call
---@param command string
function M.on_finding(call, command)
  ---@param marker? isolate.Marker
  local function send(marker)
    if marker then
      require("isolate.check").send(marker, command)
    end
  end
  local near = { quickfix.at_cursor() or require("isolate.chat.transcript").marker_at_cursor() }
  near = near[1] and near or findings.at_cursor()
  if findings.get(call.text) then
    send(findings.get(call.text))
  elseif call.text ~= "" then
    client.execute(command, { id = call.text, uri = client.uri() })
  elseif #near == 1 then
    send(near[1])
  elseif #findings.all() == 0 then
    messages.info("there are no findings; try :Isolate find")
  else
    vim.ui.select(near[1] and near or findings.all(), {
      prompt = command:match("%l+$"):gsub("^%l", string.upper) .. " which finding?",
      format_item = function(marker)
        return ("%s  %s:%d"):format(findings.line(marker), marker.path, marker.start_line)
      end,
    }, send)
  end
end

function M.list_rejected()
  client.request("isolate/rejected", {}, function(result, server)
    local rejected = {}
    for _, group in ipairs(result.groups) do
      vim.list_extend(rejected, findings.adopt(server.id, group.markers))
    end
    if #rejected == 0 then
      messages.info("no finding has been rejected here")
      return
    end
    vim.ui.select(rejected, {
      prompt = "Rejected. Bring which back?",
      format_item = function(marker)
        local asked = require("isolate.text").one_line(marker.question)
        return ("%s:%d  %s  (%s)"):format(
          marker.path,
          marker.start_line,
          findings.line(marker),
          asked
        )
      end,
    }, function(marker)
      if marker then
        require("isolate.check").send(marker, "isolate.forget")
      end
    end)
  end)
end

return M

-- The subcommands that concern the chat.
local attachments = require("isolate.chat.attachments")
local chat = require("isolate.chat")
local client = require("isolate.client")
local messages = require("isolate.messages")

local M = {}

---@param call isolate.Call
function M.chat(call)
  local buffer = vim.api.nvim_get_current_buf()
  if call.lines and not client.is_file(buffer) then
    messages.error("this buffer is not a file, so its lines cannot be attached")
    return
  end
  chat.open(function()
    if call.lines then
      attachments.select(buffer, call.lines)
      chat.draw_bars()
    end
    if call.text ~= "" then
      chat.send(call.text)
    end
  end)
  if call.text == "" then
    chat.focus()
  end
end

function M.attach()
  chat.open(function(server)
    ---@param result? isolate.Attachable
    local function attach(result)
      if result then
        attachments.add(result)
        chat.draw_bars()
        chat.focus()
      end
    end
    local results = vim.tbl_filter(function(result)
      return result.client_id == server.id
    end, attachments.recent)
    if #results == 0 then
      messages.info("there is no result to attach yet; try :Isolate find")
    elseif #results == 1 then
      attach(results[1])
    else
      vim.ui.select(results, {
        prompt = "Attach which result?",
        format_item = function(result)
          return result.title
        end,
      }, attach)
    end
  end)
end

---@param conversation { name: string, title: string, turns: integer, problem?: string }
---@return string
local function describe(conversation)
  local turns = ("%d turn%s"):format(conversation.turns, conversation.turns == 1 and "" or "s")
  return ("%s · %s · %s"):format(
    conversation.name,
    turns,
    conversation.problem or conversation.title
  )
end

---@param call isolate.Call
function M.resume(call)
  ---@param conversation? { name: string }
  local function resume(conversation)
    if conversation then
      chat.send("/resume " .. conversation.name)
      chat.focus()
    end
  end
  if call.text ~= "" then
    resume({ name = call.text })
    return
  end
  local uri = client.uri()
  chat.open(function(server, folder)
    server:request(
      "isolate/listChats",
      client.object({ folder = folder, uri = uri }),
      function(err, list)
        if err then
          messages.error(err.message)
        elseif #list.conversations == 0 then
          messages.info("there is no conversation to resume yet")
        else
          vim.ui.select(
            list.conversations,
            { prompt = "Resume which conversation?", format_item = describe },
            resume
          )
        end
      end
    )
  end)
end

return M

-- A reply of one very long line is shown whole, and the buffer is not rewritten for each piece.
return function(t, input)
  t.setup()
  t.edit(input.caller)
  t.keys(":Isolate chat<CR>")
  local transcript = require("isolate.chat.transcript")
  local set_lines, written = vim.api.nvim_buf_set_lines, 0
  vim.api.nvim_buf_set_lines = function(buffer, first, last, strict, lines)
    written = written + #table.concat(lines)
    set_lines(buffer, first, last, strict, lines)
  end
  local pieces = 10000
  for _ = 1, pieces do
    transcript.show({ kind = "text", text = "twenty bytes of text" })
  end
  transcript.set_activity({})
  vim.api.nvim_buf_set_lines = set_lines
  local buffer = require("isolate.chat.windows").buffer("chat")
  t.same(#vim.api.nvim_buf_get_lines(buffer, -3, -2, true)[1], 20 * pieces)
  t.same(written < 30 * 20 * pieces, true)
end

-- Types a slip into the file named by the first argument, and takes the first quick fix.
local function await(what, condition)
  assert(vim.wait(60000, condition, 20), "gave up waiting for " .. what)
end

vim.cmd("filetype plugin on")
dofile("init.lua")
vim.cmd.edit(vim.fn.fnameescape(arg[1]))
await("the server", function()
  return #vim.lsp.get_clients({ bufnr = 0 }) == 1
end)

vim.api.nvim_feedkeys(vim.keycode("Go🎉 我今天很高心<Esc>"), "x", true)
await("a squiggle", function()
  return #vim.diagnostic.get(0) == 1
end)
local found = vim.diagnostic.get(0)[1]
local seen = {
  message = found.message,
  underlined = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1],
}
vim.cmd("silent write " .. vim.fn.fnameescape("typed-" .. arg[1]))

vim.ui.select = function(choices, _, choose)
  seen.first_fix = choices[1].action.title
  choose(choices[1], 1)
end
vim.lsp.buf.code_action()
await("the squiggle to go", function()
  return #vim.diagnostic.get(0) == 0
end)
vim.cmd("silent write")
io.stdout:write(vim.json.encode(seen))

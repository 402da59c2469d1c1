-- Types a slip into the file named by the first argument, and tries the hover and the actions.
local function await(what, condition)
  assert(vim.wait(60000, condition, 20), "gave up waiting for " .. what)
end

vim.cmd("filetype plugin on")
dofile("init.lua")
vim.cmd("runtime! plugin/zici.lua") -- as Neovim does after init.lua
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
vim.o.undolevels = vim.o.undolevels -- ends the undo step
vim.cmd("silent write " .. vim.fn.fnameescape("typed-" .. arg[1]))

local function choose(wanted)
  vim.ui.select = function(choices, _, take)
    for number, choice in ipairs(choices) do
      if choice.action.title:find(wanted, 1, true) then
        seen.chosen = choice.action.title
        return take(choice, number)
      end
    end
  end
  vim.lsp.buf.code_action()
  await("the squiggle to go", function()
    return #vim.diagnostic.get(0) == 0
  end)
end

vim.lsp.buf.hover()
await("the hover", function()
  return #vim.api.nvim_list_wins() == 2
end)
local floating = vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview)
seen.why = vim.api.nvim_buf_get_lines(floating, 2, 3, false)[1]
seen.hover = vim.api.nvim_buf_get_lines(floating, 0, 1, false)[1]

choose("")
seen.first_fix = seen.chosen
vim.cmd("silent write")

vim.api.nvim_feedkeys("u$", "x", true)
await("the squiggle again", function()
  return #vim.diagnostic.get(0) == 1
end)
vim.fn.inputlist = error -- a notice must not prompt
vim.notify = function(message)
  seen.notice = seen.notice or message
end
choose("project's words")
vim.cmd.ZiciUndo()
await("the undone word to be flagged", function()
  return #vim.diagnostic.get(0) == 1
end)
seen.left_behind = vim.fn.filereadable("zici.toml") == 1
choose("project's words")
seen.settings = table.concat(vim.fn.readfile("zici.toml"), "\n")
vim.fn.writefile({}, "zici.toml")
await("the deleted word to be flagged", function()
  return #vim.diagnostic.get(0) == 1
end)
vim.cmd.ZiciSettings()
await("the settings file", function()
  return vim.fn.expand("%:t") == "zici.toml"
end)
io.stdout:write(vim.json.encode(seen))

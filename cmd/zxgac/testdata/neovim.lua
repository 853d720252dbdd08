-- Edits rooms.adv with the settings that the manual gives, and prints what the server says.
dofile(vim.env.PROJECT .. "/editors/neovim/zxgac.lua")

local function await(what, holds)
  assert(vim.wait(60000, holds, 20), "no " .. what)
end

local function errors()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
end

local function edit()
  vim.cmd("edit rooms.adv")
  local rooms = vim.api.nvim_get_current_buf()
  local region = vim.fn.getline(3)

  vim.fn.setline(3, region .. " hal")
  await("diagnostic", function() return #errors() > 0 end)
  local found = errors()[1]
  local marked = vim.fn.getline(3):sub(found.col + 1, found.end_col)
  io.write(("diagnostic: %d %s: %s\n"):format(found.lnum + 1, marked, found.message))
  vim.fn.setline(3, region)
  await("end to the diagnostic", function() return #errors() == 0 end)

  vim.api.nvim_win_set_cursor(0, { 2, 11 })
  vim.lsp.buf.definition()
  await("definition", function() return vim.api.nvim_get_current_buf() ~= rooms end)
  io.write(("definition: %s %d:%d\n"):format(vim.fn.expand("%:t"), unpack(vim.api.nvim_win_get_cursor(0))))

  vim.api.nvim_set_current_buf(rooms)
  vim.api.nvim_win_set_cursor(0, { 3, #region - 1 })
  vim.lsp.buf.rename("crypt")
  await("rename", function() return vim.fn.getline(1):find("crypt") ~= nil end)
  vim.cmd("wall")
end

local ok, failure = pcall(edit)
if not ok then
  io.write(failure .. "\n")
  vim.cmd("cquit")
end
vim.cmd("qall")

-- Edits tests/editors/project through Neovim's own client, which the manual's init.lua has set up.

local function wait_for(what, condition)
  assert(vim.wait(30000, condition, 5), 'waited in vain for ' .. what)
end

local function expect(actual, wanted)
  assert(vim.deep_equal(actual, wanted), vim.inspect(actual) .. ' is not ' .. vim.inspect(wanted))
end

local function go_to(pattern)
  assert(vim.fn.search(pattern, 'cw') > 0, 'found no ' .. pattern)
end

local function ask(method, parameters)
  local _, answer = next(assert(vim.lsp.buf_request_sync(0, 'textDocument/' .. method, parameters, 30000)))
  return answer.result
end

local function shows_a_mistake_at_its_place()
  go_to('{größe}')
  vim.cmd('substitute/{größe}/{größer}/')
  wait_for('the mistake', function() return #vim.diagnostic.get(0) > 0 end)
  local mistake = vim.diagnostic.get(0)[1]
  expect(vim.fn.getline(mistake.lnum + 1):sub(mistake.col + 1, mistake.end_col), 'größer')
  vim.cmd('substitute/{größer}/{größe}/')
  wait_for('it to go', function() return #vim.diagnostic.get(0) == 0 end)
end

local function hovers_and_jumps()
  go_to([[花 {\zsg]])
  assert(ask('hover', vim.lsp.util.make_position_params()).contents.value:find('How much has grown.', 1, true))
  local rules = vim.api.nvim_get_current_buf()
  vim.cmd('normal gd')
  wait_for('the jump', function() return vim.fn.expand('%:t') == 'garden.ast' end)
  expect(vim.fn.expand('<cword>'), 'größe')
  vim.api.nvim_set_current_buf(rules)
end

local function completes_a_half_typed_line()
  go_to('pour(bed')
  vim.fn.append('.', '  let sign = "🌻" == "花" or bed.wa')
  vim.cmd('set virtualedit=onemore | normal! j$l')
  local items = vim.lsp.util.text_document_completion_list_to_complete_items(
    ask('completion', vim.lsp.util.make_position_params()), 'wa')
  expect(vim.tbl_map(function(item) return item.word end, items), { 'water' })
  vim.cmd('delete')
end

local function renames_across_files()
  go_to([[花 {\zsg]])
  vim.lsp.buf.rename('大きさ')
  wait_for('the rename', function() return vim.fn.search('"🌻🌻 花 {大きさ}"', 'nw') > 0 end)
end

local function formats()
  local before = vim.fn.getline(1, '$')
  vim.cmd([[%substitute/^  /\t/ | %substitute/, /,/ge]])
  vim.lsp.buf.formatting_sync(nil, 30000)
  expect(vim.fn.getline(1, '$'), before)
end

local succeeded, trouble = xpcall(function()
  expect(vim.bo.filetype, 'asterism')
  wait_for('the server', function() return #vim.lsp.buf_get_clients(0) > 0 and vim.lsp.buf.server_ready() end)
  shows_a_mistake_at_its_place()
  hovers_and_jumps()
  completes_a_half_typed_line()
  renames_across_files()
  formats()
  vim.cmd('wall')
end, debug.traceback)
io.stderr:write('\n' .. (trouble or '') .. '\n')
vim.cmd(succeeded and 'quitall' or 'cquit')

local function flagged()
  local words = vim.tbl_map(function(found)
    return vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
  end, vim.diagnostic.get(0))
  table.sort(words)
  return table.concat(words, " ")
end

local function expect(wanted, read)
  local holds = vim.wait(20000, function()
    return read() == wanted
  end, 20)
  assert(holds, ("expected %q, got %q"):format(wanted, tostring(read())))
end

local function press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), "mx", false)
end

local function first_line()
  return vim.fn.getline(1)
end

local function steps()
  vim.fn.mkdir(".git")
  local lines = { "/// 🎉 Read the value form the file.", "/// We recieve it from the zorblax.", "fn read() {}" }
  vim.fn.writefile(lines, "lib.rs")
  vim.cmd.edit("lib.rs")
  expect("form recieve zorblax", flagged)

  press("gg0<Plug>(acress-next)")
  expect("form", function()
    return vim.fn.expand("<cword>")
  end)
  local menu
  vim.ui.select = function(items, _, choose)
    menu = items[1].action.title
    choose(items[1])
  end
  vim.lsp.buf.code_action()
  expect("/// 🎉 Read the value from the file.", first_line)
  assert(menu == 'Change to "from"', menu)
  expect("recieve zorblax", flagged)

  press("<Plug>(acress-next)<Plug>(acress-fix)")
  expect("zorblax", flagged)
  assert(vim.fn.getline(2):find("We receive it"))

  press("G<Plug>(acress-previous)")
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title == "Add \"zorblax\" to the project's words"
    end,
  })
  expect("", flagged)
  assert(vim.deep_equal(vim.fn.readfile(".acress-words.txt"), { "zorblax" }))

  -- Neovim watches no files, and the server notices all the same.
  vim.fn.writefile({}, ".acress-words.txt")
  expect("zorblax", flagged)

  -- A lone carriage return ends no line in Neovim.
  vim.api.nvim_buf_set_lines(0, 0, 1, true, { "/// One\rline with a mistaek in it." })
  expect("mistaek zorblax", flagged)

  vim.cmd("help <Plug>(acress-fix)")
  assert(vim.bo.buftype == "help")
  vim.cmd("checkhealth acress")
  expect(true, function()
    return vim.fn.search("The server is running", "nw") > 0
  end)
  assert(vim.fn.search("ERROR", "nw") == 0, table.concat(vim.fn.getline(1, "$"), "\n"))
end

local passed, failure = xpcall(steps, debug.traceback)
io.stdout:write(passed and "\nNeovim: passed\n" or failure .. "\n")
vim.cmd(passed and "qall!" or "cquit!")

local M = {}

--- The server on the PATH, or else the one that was built in this checkout.
---@return string
function M.program()
  local here = debug.getinfo(1, "S").source:sub(2)
  local built = vim.fn.fnamemodify(here, ":p:h:h:h:h:h") .. "/target/release/acress"
  if vim.fn.executable("acress") == 0 and vim.fn.executable(built) == 1 then
    return built
  end
  return "acress"
end

---@return vim.lsp.Client?
local function attached()
  return vim.lsp.get_clients({ bufnr = 0, name = "acress" })[1]
end

--- Moves to a later spelling error or, with a negative count, to an earlier one.
---@param count integer
function M.jump(count)
  local namespaces = {} ---@type integer[]
  for _, diagnostic in ipairs(vim.diagnostic.get(0)) do
    if diagnostic.source == "acress" and not vim.list_contains(namespaces, diagnostic.namespace) then
      table.insert(namespaces, diagnostic.namespace)
    end
  end
  if #namespaces == 0 then
    vim.notify("Acress: no spelling errors")
    return
  end
  vim.diagnostic.jump({ count = count, namespace = namespaces })
end

--- Applies the first fix of the word under the cursor or, failing that, of the nearest one before
--- the cursor on its line.
function M.fix()
  local client, buffer = attached(), vim.api.nvim_get_current_buf()
  if not client then
    vim.notify("Acress is not attached to this buffer", vim.log.levels.WARN)
    return
  end
  local params = vim.lsp.util.make_range_params(0, client.offset_encoding)
  params.range.start = { line = params.range["end"].line, character = 0 }
  params.context = { diagnostics = {}, only = { "quickfix" } }
  client:request("textDocument/codeAction", params, function(_, actions)
    local best = vim.iter(actions or {}):rfind(function(action)
      return action.isPreferred
    end)
    if best then
      vim.lsp.util.apply_workspace_edit(best.edit, client.offset_encoding)
    else
      vim.notify("Acress: nothing to fix here")
    end
  end, buffer)
end

function M.define_mappings()
  vim.keymap.set("n", "<Plug>(acress-next)", function()
    M.jump(vim.v.count1)
  end, { desc = "Next spelling error" })
  vim.keymap.set("n", "<Plug>(acress-previous)", function()
    M.jump(-vim.v.count1)
  end, { desc = "Previous spelling error" })
  vim.keymap.set({ "n", "i" }, "<Plug>(acress-fix)", M.fix, { desc = "Accept the first spelling fix" })
end

return M

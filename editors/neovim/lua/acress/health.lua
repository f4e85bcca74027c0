local M = {}

---@param command string[]
---@param input string?
---@return vim.SystemCompleted
local function run(command, input)
  return vim.system(command, { stdin = input, text = true }):wait(10000)
end

function M.check()
  local health = vim.health
  health.start("Acress")
  if vim.fn.has("nvim-0.11") == 0 then
    health.error("Neovim 0.11 or later is needed")
    return
  end
  local command = vim.lsp.config.acress.cmd
  local program = type(command) == "table" and command[1] or require("acress").program()
  if vim.fn.executable(program) == 0 then
    health.error(program .. " is not on the PATH", "Run `cargo install --locked --path .` in Acress's checkout")
    return
  end
  health.ok(vim.trim(run({ program, "--version" }).stdout) .. " at " .. vim.fn.exepath(program))

  local trial = run({ program, "check", "--format", "brief", "-" }, "A definately wrong word.")
  if trial.code == 1 then
    health.ok("The model, the settings and the word lists of this folder load")
  else
    health.error("A trial check failed: " .. vim.trim(trial.stderr))
  end
  if #vim.lsp.get_clients({ name = "acress" }) > 0 then
    health.ok("The server is running")
  else
    health.warn("The server is not running", 'Call vim.lsp.enable("acress"), and open a file')
  end
  health.info("Transformers:\n" .. run({ program, "model", "list" }).stdout)
end

return M

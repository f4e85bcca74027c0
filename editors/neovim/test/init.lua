-- The set-ups that the manual gives, with the plug-in taken from $ACRESS_REPOSITORY.
local checkout = vim.env.ACRESS_REPOSITORY
if vim.pack then
  vim.pack.add({ { src = "file://" .. checkout, name = "acress" } }, { confirm = false })
  checkout = vim.pack.get({ "acress" })[1].path
end
vim.opt.rtp:append(checkout .. "/editors/neovim")
vim.lsp.enable("acress")

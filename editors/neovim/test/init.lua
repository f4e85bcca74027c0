-- The set-up that the manual gives, with the plug-in taken from $ACRESS_REPOSITORY.
vim.pack.add({ { src = vim.env.ACRESS_REPOSITORY, name = "acress" } }, { confirm = false })
vim.opt.rtp:append(vim.pack.get({ "acress" })[1].path .. "/editors/neovim")
vim.lsp.enable("acress")

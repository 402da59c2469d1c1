vim.lsp.enable("zici")

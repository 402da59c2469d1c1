---@type vim.lsp.Config
return {
  cmd = { "zici", "serve" },
  -- stylua: ignore
  filetypes = {
    "text", "markdown", "tex", "plaintex", "rst", "html", "gitcommit",
    "python", "javascript", "javascriptreact", "typescript", "typescriptreact", "c", "cpp", "cs",
    "java", "kotlin", "swift", "go", "rust", "ruby", "php", "lua", "sh", "bash",
  },
  root_markers = { "zici.toml", ".git" },
  -- Neovim does not tell servers its language.
  before_init = function(params)
    params.locale = vim.v.lang
  end,
}

-- The zici on the PATH, or else the one in this clone's .venv.
local clone = vim.fs.normalize(debug.getinfo(1, "S").source:sub(2) .. "/../../../..")
local own = clone .. (vim.fn.has("win32") == 1 and "/.venv/Scripts/zici.exe" or "/.venv/bin/zici")
local use_own = vim.fn.executable("zici") == 0 and vim.fn.executable(own) == 1

---@type vim.lsp.Config
return {
  cmd = { use_own and own or "zici", "serve" },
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

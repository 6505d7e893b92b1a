-- Manicule for Neovim 0.11 or later. Save this file in ~/.config/nvim/plugin/, with `manicule` on your PATH.
-- For other files, use `:set filetype=otsoft`, `mingen`, `praat` or `paradigms`.
vim.filetype.add({ extension = { tableau = "tableau", lexicon = "lexicon" } })

vim.lsp.config("manicule", {
  cmd = { "manicule", "lsp" },
  filetypes = { "tableau", "lexicon", "otsoft", "mingen", "praat", "paradigms" },
  on_attach = function(_, buffer)
    vim.bo[buffer].commentstring = "# %s"
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  end,
})
vim.lsp.enable("manicule")

-- Starts zxgac's language server for adventure source and tests. Put this file in ~/.config/nvim/plugin/.
local filetypes = { adv = "gac", test = "gac-test", numbers = "gac-numbers" }

---@type integer|nil
local client

vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile" }, {
  pattern = { "*.adv", "*.test", "*.numbers" },
  ---@param event { buf: integer, file: string }
  callback = function(event)
    vim.bo[event.buf].filetype = filetypes[vim.fn.fnamemodify(event.file, ":e"):lower()]
    vim.bo[event.buf].commentstring = "# %s"
    vim.bo[event.buf].omnifunc = "v:lua.vim.lsp.omnifunc"
    local config = { name = "zxgac", cmd = { "zxgac", "lsp" }, root_dir = vim.fn.getcwd(), init_options = { images = false } }
    if vim.lsp.start then
      vim.lsp.start(config, { bufnr = event.buf })
    else -- Neovim 0.7
      client = client or vim.lsp.start_client(config)
      vim.lsp.buf_attach_client(event.buf, client)
    end
  end,
})

-- Neovim, set up by the Lua blocks of docs/editors.md, edits the shipped rules as an author would.
-- Run it with `nvim --clean --headless -l` from the repository, with `rulec` on the PATH.

local function wait(what, condition)
  assert(vim.wait(30000, condition, 10), "timed out waiting for " .. what)
  print("ok: " .. what .. "\n")
end

local function press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), "mtx", false)
end

local function go_to(text)
  assert(vim.fn.search("\\V" .. text, "cw") > 0, "no " .. text)
end

local function hint_here()
  local line = vim.fn.line(".") - 1
  for _, found in ipairs(vim.lsp.inlay_hint.get({ bufnr = 0 })) do
    if found.inlay_hint.position.line == line then
      return found.inlay_hint.label
    end
  end
end

local function offered(label)
  local params = vim.lsp.util.make_position_params(0, "utf-16")
  local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/completion", params, 30000))
  return answer.result.items[1].label == label
end

for block in vim.fn.readblob("docs/editors.md"):gmatch("```lua\n(.-)```") do
  assert(load(block))()
end

local status
vim.lsp.config("rulec", { on_exit = function(code) status = code end })

local project = vim.fn.tempname() .. "/mes règles"
assert(vim.system({ "rulec", "init", project }):wait().code == 0)
local armor = project .. "/rules/srd_armor.rules"
vim.fn.writefile(vim.tbl_map(function(line) return line .. "\r" end, vim.fn.readfile(armor)), armor)
vim.o.swapfile, vim.o.showmode = false, false
vim.cmd.edit(vim.fn.fnameescape(armor))
assert(vim.bo.fileformat == "dos")

go_to("output ac =")
wait("an inlay hint with the guard's AC", function() return hint_here() == "→ 16" end)

press('A + count(["é😀"]) + shield_bonsu<Esc>')
wait("the error", function() return #vim.diagnostic.get(0) == 1 end)
local error = vim.diagnostic.get(0)[1]
assert(error.lnum == vim.fn.line(".") - 1 and error.code == "unknown_name", vim.inspect(error))
assert(vim.fn.getline("."):sub(error.col + 1, error.end_col) == "shield_bonsu", vim.inspect(error))

vim.ui.select = function(choices, _, choose) choose(choices[1]) end
press("gra")
wait("the fix", function() return vim.endswith(vim.fn.getline("."), '"]) + shield_bonus') and #vim.diagnostic.get(0) == 0 end)
wait("the hint to follow the edit", function() return hint_here() == "→ 19" end)

press("K")
wait("a hover", function() return vim.b.lsp_floating_preview ~= nil end)
local hover = table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview), 0, -1, true), "\n")
assert(hover:find("let shield_bonus: Int", 1, true) and hover:find("shield_bonus = 2", 1, true), hover)

go_to("Armor.\\zsShield.protection")
wait("a case's colour", function()
  local token = (vim.lsp.semantic_tokens.get_at_pos() or {})[1]
  return token and token.type == "enumMember"
end)
press("<C-]>")
wait("the definition of a case, in its table", function()
  return vim.fn.expand("%:t") == "armor.srd.ron" and vim.fn.expand("<cword>") == "Shield"
end)

vim.cmd.edit(vim.fn.fnameescape(armor))
vim.o.virtualedit = "onemore"
press("Golet half_written = modifiers[<Esc>l")
assert(offered("Str"))
print("ok: a completion in rules\n")

vim.cmd.edit(vim.fn.fnameescape(project .. "/data/archetypes/guard.ron"))
wait("the server to take the data file", function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
go_to("ChainShirt")
press("C<Esc>l")
assert(offered("Breastplate"))
print("ok: a completion in data\n")

local clients = vim.lsp.get_clients()
assert(#clients == 1)
clients[1]:stop()
wait("a clean exit", function() return status == 0 end)

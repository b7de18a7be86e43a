# What selene may assume of Lua that runs inside Neovim.
base: lua51
globals:
  vim:
    any: true

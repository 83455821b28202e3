#!/usr/bin/env bash
# Neovim and Claude Code talk to the language server as docs/editors.md sets them up, and the VS Code
# extension builds.
set -euo pipefail

work=$(mktemp -d)
trap 'wait; rm -rf "$work"' EXIT
library=$work/library
mkdir -p "$library"/skills/{cut-planks,steam-ribs} "$work/bin"
touch "$library/caf-lint.toml"
for name in cut-planks steam-ribs; do
    printf -- '---\nname: %s\ndescription: Builds a boat.\n---\n\n' "$name" >"$library/skills/$name/SKILL.md"
done
ln -s "$CAF_LINT" "$work/bin/caf-lint"

if ! command -v npm >/dev/null || ! command -v micromamba >/dev/null; then
    echo "This check needs npm, and micromamba to install Neovim with." >&2
    exit 1
fi

# Most of this is waiting for downloads, so it runs beside the editor.
cp -r editors/vscode "$work/vscode"
(
    cd "$work/vscode"
    npm install --no-audit --no-fund --ignore-scripts --loglevel error
    npm run --silent check
    npm run --silent package
) &
extension=$!

tools="${CARGO_TARGET_DIR:-$PWD/target}/neovim"
[ -x "$tools/bin/nvim" ] || micromamba create --yes --quiet --prefix "$tools" --channel conda-forge 'nvim>=0.11'
# shellcheck disable=SC2016
sed -n '/^```lua$/,/^```$/{/^```/!p}' docs/editors.md >"$work/init.lua"
cat >>"$work/init.lua" <<'LUA'
local function await(what, holds) assert(vim.wait(20000, holds), "no " .. what) end
local function line() return vim.api.nvim_get_current_line() end
vim.cmd("filetype on | edit skills/cut-planks/SKILL.md")
await("server", function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
vim.api.nvim_buf_set_lines(0, 5, -1, false, { "Then `steam-ribs`, by [its notes](../Steam-Ribs/SKILL.md)." })
await("diagnostic", function() return (vim.diagnostic.get(0)[1] or {}).code == "broken-link" end)
vim.api.nvim_win_set_cursor(0, { 6, 40 })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
await("quick fix", function() return line():find("../steam-ribs/", 1, true) and #vim.diagnostic.get(0) == 0 end)
vim.cmd("write")
vim.api.nvim_win_set_cursor(0, { 6, 8 })
vim.lsp.buf.definition()
await("definition", function() return line() == "name: steam-ribs" end)
vim.lsp.buf.rename("bend-ribs")
await("rename", function() return vim.fn.isdirectory("skills/bend-ribs") == 1 end)
vim.cmd("wall!")
LUA
(cd "$library" && PATH="$work/bin:$PATH" XDG_STATE_HOME=$work "$tools/bin/nvim" --clean -n --headless -l "$work/init.lua")
grep -q 'bend-ribs., by .*/bend-ribs/' "$library/skills/cut-planks/SKILL.md"
"$CAF_LINT" --strict "$library"
echo "Neovim showed a diagnostic, made a fix, went to a definition and renamed a skill."

wait "$extension"
test -s "$work"/vscode/caf-lint-*.vsix
echo "The VS Code extension builds."

# shellcheck source=.ci/client.sh
source .ci/client.sh

# The probe fixes the PATH, so the copy of the plugin names the binary in full.
cp -r editors/claude-code "$work/plugin"
sed -i "s|\"command\": \"caf-lint\"|\"command\": \"$CAF_LINT\"|" "$work/plugin/.lsp.json"
pause='{"name": "Bash", "input": {"command": "sleep 1"}}'
cat >"$work/script.json" <<JSON
[{"name": "Write", "input": {"file_path": "{{cwd}}/README.md", "content": "Use the \`paint-hull\` skill.\n"}},
 $pause, $pause, $pause]
JSON
"$probe" --client "$client" --plugin "$work/plugin" --cwd "$library" --prompt "Write the README" \
    --script "$work/script.json" --timeout 120 -- --allowedTools Write Bash >"$work/report.json"
grep -q 'there is no skill .paint-hull' "$work/report.json"
echo "A dead reference that the model wrote came back to it."

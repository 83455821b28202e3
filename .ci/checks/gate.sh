#!/usr/bin/env bash
# The workflows and scripts are sound, and the configuration's schema is current.
set -euo pipefail

if ! command -v actionlint > /dev/null || ! command -v shellcheck > /dev/null; then
    tools="${CARGO_TARGET_DIR:-$PWD/target}/linters"
    if [ ! -x "$tools/bin/actionlint" ]; then
        command -v micromamba > /dev/null || { echo "Install actionlint and shellcheck, or micromamba." >&2; exit 1; }
        wanted=(actionlint)
        command -v shellcheck > /dev/null || wanted+=(shellcheck)
        micromamba create --yes --quiet --prefix "$tools" --channel conda-forge "${wanted[@]}"
    fi
    PATH="$tools/bin:$PATH"
fi

actionlint .github/workflows/*.yml templates/ci/github.yml
git grep --untracked -lzE '^#!.*(/| )(ba)?sh$' -- ':!*.md' ':!*.rs' | xargs -0 shellcheck

"$CAF_LINT" schema | diff -u caf-lint.schema.json - || {
    echo "Run: caf-lint schema > caf-lint.schema.json" >&2
    exit 1
}

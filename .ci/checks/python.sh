#!/usr/bin/env bash
# The reference library's checks are formatted, linted, typed and tested.
set -euo pipefail

tools="${CARGO_TARGET_DIR:-$PWD/target}/python-tools"
if [ ! -x "$tools/bin/mypy" ]; then
    python3 -m venv "$tools"
    "$tools/bin/pip" install --quiet --disable-pip-version-check ruff mypy
fi

"$tools/bin/ruff" format --no-cache --check checks tests/checks
"$tools/bin/ruff" check --no-cache checks tests/checks
"$tools/bin/mypy" --cache-dir "$tools/cache" --strict checks tests/checks
python3 -B -m unittest discover --start-directory tests/checks

#!/usr/bin/env bash
# The Python is formatted, linted and typed, and the reference library's checks are tested.
set -euo pipefail

tools="${CARGO_TARGET_DIR:-$PWD/target}/python-tools"
if [ ! -x "$tools/bin/mypy" ]; then
    python3 -m venv "$tools"
    "$tools/bin/pip" install --quiet --disable-pip-version-check ruff mypy
fi

"$tools/bin/ruff" format --no-cache --check checks tests/checks .ci/validator
"$tools/bin/ruff" check --no-cache checks tests/checks .ci/validator
"$tools/bin/mypy" --cache-dir "$tools/cache" --strict checks tests/checks .ci/validator
python3 -B -m unittest discover --start-directory tests/checks

#!/usr/bin/env bash
# The reference library passes its own linter.
set -euo pipefail

"$CAF_LINT" --strict
"$CAF_LINT" skills/ --strict

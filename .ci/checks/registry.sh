#!/usr/bin/env bash
# The reference library's registry is there and current.
set -euo pipefail

"$CAF_LINT" registry --check

#!/usr/bin/env bash
# CATALOG.md lists the reference library as it is.
set -euo pipefail

"$CAF_LINT" catalog --check

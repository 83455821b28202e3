#!/usr/bin/env bash
# caf-lint agrees with the real client's validator, or the difference is listed with its reason.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# shellcheck source=.ci/client.sh
source .ci/client.sh

python3 -B .ci/validator/compare.py "$CAF_LINT" "$probe" "$client" "$work/inputs"

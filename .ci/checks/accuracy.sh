#!/usr/bin/env bash
# The accuracy suites still meet their targets, where their data is at hand.
set -euo pipefail

if [ ! -x ../shared/tools/score ]; then
    echo "No ../shared beside the repository: the accuracy suites are skipped."
    exit 0
fi
../shared/tools/score --bin "$CAF_LINT" labelled cases drift quiet migrate history collapse classic routing \
    released traps client knowledge

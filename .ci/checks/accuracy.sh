#!/usr/bin/env bash
# The accuracy suites still meet their targets, where their data is at hand.
set -euo pipefail

score=../shared/tools/score
exact=(labelled cases drift quiet migrate history collapse classic routing released client knowledge)
# Each has one label that another suite contradicts: see docs/measurements.md.
but_one=(traps reports)

if [[ ! -x $score ]]; then
    echo "NOT RUN, since there is no $score: the suites ${exact[*]} ${but_one[*]}."
    exit 0
fi
"$score" --bin "$CAF_LINT" "${exact[@]}"
for suite in "${but_one[@]}"; do
    result=$("$score" --bin "$CAF_LINT" -v "$suite") || true
    echo "$result"
    [[ $result =~ ([0-9]+)/([0-9]+)\ right$ ]]
    ((BASH_REMATCH[2] - BASH_REMATCH[1] <= 1))
done

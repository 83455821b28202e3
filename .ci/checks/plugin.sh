#!/usr/bin/env bash
# The reference library collapses without loss, and the real client accepts the packaged plugin:
# whole, and as a pilot of one phase.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$CAF_LINT" collapse --all --out "$work/collapsed"
"$CAF_LINT" collapse --all --check --out "$work/collapsed"
"$CAF_LINT" --strict "$work/collapsed"
"$CAF_LINT" package --collapsed "$work/collapsed" --out "$work/dist"
"$CAF_LINT" --strict "$work/dist" "$work"/dist/plugins/*

"$CAF_LINT" collapse --phase 1 --out "$work/phase-1"
"$CAF_LINT" package --collapsed "$work/phase-1" --out "$work/pilot"
"$CAF_LINT" --strict "$work/pilot" "$work"/pilot/plugins/*

# shellcheck source=.ci/client.sh
source .ci/client.sh

# Validating a marketplace does not look inside its plugins, so each is validated too.
for folder in "$work"/{dist,pilot} "$work"/{dist,pilot}/plugins/*; do
    if ! "$probe" --client "$client" -- plugin validate --strict "$folder" >"$work/report.json"; then
        cat "$work/report.json"
        exit 1
    fi
    echo "The client accepts ${folder#"$work"/}."
done

for plugin in "$work"/{dist,pilot}/plugins/*; do
    "$probe" --client "$client" --plugin "$plugin" --prompt "Good morning." >"$work/report.json"
    grep -q "\"${plugin##*/}:phase-1-" "$work/report.json"
    echo "The client loads ${plugin#"$work"/}."
done

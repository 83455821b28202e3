#!/usr/bin/env bash
# The last step of action.yml: the check, then whatever generated files the library keeps.
set -euo pipefail

status=0
run() { "$CAF_LINT" "$@" || status=$?; }

read -ra options <<< "${ARGS//$'\n'/ }"
run check "$LIBRARY" --format github ${CHANGED:+"--changed=$CHANGED"} ${options[@]+"${options[@]}"}

# These print a library's words as plain text, which must not pass for workflow commands.
token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
cd "$LIBRARY"
echo "::stop-commands::$token"
if grep -qs caf-lint:catalog:start CATALOG.md; then run catalog --check; fi
if grep -qs caf-lint skills-registry.json; then run registry --check; fi
if [ -f collapsed/ledger.json ]; then run collapse --check; fi
echo "::$token::"
exit "$status"

#!/usr/bin/env bash
# The reference library collapses without loss, and the real client accepts the packaged plugin.
set -euo pipefail

CLIENT_VERSION=2.1.358
probe=../shared/tools/plugin-probe
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$CAF_LINT" collapse --all --out "$work/collapsed"
"$CAF_LINT" collapse --all --check --out "$work/collapsed"
"$CAF_LINT" --strict "$work/collapsed"
"$CAF_LINT" package --collapsed "$work/collapsed" --out "$work/dist"
"$CAF_LINT" --strict "$work/dist" "$work"/dist/plugins/*

if [[ ! -x $probe ]]; then
    echo "Skipped the client's validation: $probe is not there."
    exit 0
fi

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs a Debian package unless its program is there already.
need() {
    if ! PATH="$PATH:/usr/sbin:/sbin" command -v "$1" >/dev/null; then
        as_root apt-get update -qq
        as_root apt-get install -y -qq "$2"
    fi
}

need ip iproute2
need npm npm
need python3 python3

# CLIENT_PREFIX names an existing npm installation of the client, to save the download.
install="${CLIENT_PREFIX:-$work/client}"
client="$install/node_modules/@anthropic-ai/claude-code-linux-x64/claude"
if [[ ! -x $client ]]; then
    npm install --prefix "$install" --no-audit --no-fund --ignore-scripts \
        "@anthropic-ai/claude-code@$CLIENT_VERSION"
fi

# Validating a marketplace does not look inside its plugins, so each is validated too.
for folder in "$work/dist" "$work"/dist/plugins/*; do
    if ! "$probe" --client "$client" -- plugin validate --strict "$folder" >"$work/report.json"; then
        cat "$work/report.json"
        exit 1
    fi
    echo "The client accepts ${folder#"$work"/}."
done

#!/usr/bin/env bash
# Sourced by the checks that run the real Claude Code client. Sets $probe and $client, or ends the
# check if there is no probe to isolate the client with.

CLIENT_VERSION=2.1.358
probe=../shared/tools/plugin-probe

if [[ ! -x $probe ]]; then
    echo "NOT RUN, since there is no $probe: what $0 does with the real client."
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
install="${CLIENT_PREFIX:-${CARGO_TARGET_DIR:-$PWD/target}/client-$CLIENT_VERSION}"
client="$install/node_modules/@anthropic-ai/claude-code-linux-x64/claude"
if [[ ! -x $client ]]; then
    npm install --prefix "$install" --no-audit --no-fund --ignore-scripts \
        "@anthropic-ai/claude-code@$CLIENT_VERSION"
fi

#!/usr/bin/env bash
# Puts the binary of CAF_LINT_PACKAGE into BIN. The Bitbucket pipeline holds the same lines.
set -eu
mkdir -p "$BIN"
case "$CAF_LINT_PACKAGE" in
  *://*) curl --silent --show-error --fail --location --retry 3 --max-time 300 \
    ${CAF_LINT_TOKEN:+--oauth2-bearer "$CAF_LINT_TOKEN"} --output "$BIN/package" "$CAF_LINT_PACKAGE" ;;
  *) cp "$CAF_LINT_PACKAGE" "$BIN/package" ;;
esac
if [ -n "${CAF_LINT_SHA256:-}" ] && ! openssl dgst -sha256 < "$BIN/package" | grep -qiwF "$CAF_LINT_SHA256"; then
  echo "The package of caf-lint has another SHA-256 than the one given." >&2
  exit 2
fi
case "${CAF_LINT_PACKAGE%%\?*}" in
  *.whl) unzip -qjo "$BIN/package" '*/scripts/caf-lint*' -d "$BIN" ;;
  *.tar.gz) tar -xzf - -C "$BIN" < "$BIN/package" ;;
  *) mv "$BIN/package" "$BIN/caf-lint" ;;
esac
chmod +x "$BIN"/caf-lint*
"$BIN/caf-lint" --version

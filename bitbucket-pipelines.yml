definitions:
  caches:
    caf-lint: ~/.caf-lint

pipelines:
  pull-requests:
    "**":
      - step:
          name: caf-lint
          image: rust:1.95
          # The destination branch is needed to tell new findings from old ones.
          clone:
            depth: full
          caches:
            - caf-lint
          script:
            # Installs the wheel or binary that CAF_LINT_PACKAGE names, and builds caf-lint otherwise.
            - |
              if [ -n "${CAF_LINT_PACKAGE:-}" ]; then BIN=$(mktemp -d); (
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
              ) else
                BIN="$HOME/.caf-lint/bin"
                export CARGO_NET_GIT_FETCH_WITH_CLI=true
                cargo install --locked --root ~/.caf-lint --path .
              fi
            - export PATH="$BIN:$PATH" LIBRARY="."
            - caf-lint "$LIBRARY" --changed "$BITBUCKET_PR_DESTINATION_COMMIT" --report bitbucket=caf-lint-report
            # What caf-lint generates is checked if the library keeps it.
            - cd "$LIBRARY"
            - if grep -qs caf-lint:catalog:start CATALOG.md; then caf-lint catalog --check; fi
            - if grep -qs caf-lint skills-registry.json; then caf-lint registry --check; fi
            - if [ -f collapsed/ledger.json ]; then caf-lint collapse --check; fi
          after-script:
            # Posts the report. The proxy beside each pipeline signs the requests, so no token is
            # needed. Deleting first clears the annotations of an earlier run on this commit.
            - |
              (
                set -e
                cd "$BITBUCKET_CLONE_DIR"
                [ -f caf-lint-report/report.json ] || exit 0
                api="${CAF_LINT_API:-http://api.bitbucket.org/2.0}"
                report="$api/repositories/$BITBUCKET_REPO_FULL_NAME/commit/$BITBUCKET_COMMIT/reports/caf-lint"
                send() {
                  curl --silent --show-error --retry 3 --max-time 60 --output /dev/null \
                    --proxy "${CAF_LINT_PROXY:-http://localhost:29418}" \
                    --header "Content-Type: application/json" --request "$@"
                }
                send DELETE "$report"
                send PUT "$report" --fail --data-binary @caf-lint-report/report.json
                for batch in caf-lint-report/annotations-*.json; do
                  [ ! -f "$batch" ] || send POST "$report/annotations" --fail --data-binary "@$batch"
                done
              )

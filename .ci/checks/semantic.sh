#!/usr/bin/env bash
# The `semantic` feature compiles. Its tests need a model, and run only where CAF_LINT_MODEL names one.
set -euo pipefail

cargo clippy --locked --features semantic -- -D warnings
if [ -n "${CAF_LINT_MODEL:-}" ]; then
    cargo test --locked --features semantic --test cli -- --ignored meaning::
fi

name: caf-lint

on: pull_request

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          # The base branch is needed to tell new findings from old ones.
          fetch-depth: 0
          persist-credentials: false
      - uses: ./
        with:
          library: "."
          # A wheel or binary of caf-lint. Without one it is built from source.
          package: ${{ vars.CAF_LINT_PACKAGE }}
          sha256: ${{ vars.CAF_LINT_SHA256 }}
          token: ${{ secrets.CAF_LINT_TOKEN }}

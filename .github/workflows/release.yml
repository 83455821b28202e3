# Builds a binary and a wheel for each platform and keeps them with the run. It publishes nothing.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Static binaries, which run on any distribution, and on glibc and musl alike.
          - os: ubuntu-24.04
            target: x86_64-unknown-linux-musl
            options: --compatibility manylinux2014 musllinux_1_2
          - os: ubuntu-24.04-arm
            target: aarch64-unknown-linux-musl
            options: --compatibility manylinux2014 musllinux_1_2
          - os: macos-latest
            target: aarch64-apple-darwin
          - os: macos-latest
            target: x86_64-apple-darwin
          - os: windows-latest
            target: x86_64-pc-windows-msvc
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      # The rule pages and templates are built in, so their line ends must not change.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y musl-tools
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update --target "$TARGET"
      - run: pipx run "maturin>=1.9,<2" build --profile dist --locked --target "$TARGET" --out built ${{ matrix.options }}
      - name: Run the binary and pack it
        env:
          BINARY: caf-lint${{ runner.os == 'Windows' && '.exe' || '' }}
        run: |
          "target/$TARGET/dist/$BINARY" --strict
          tar -czf "built/caf-lint-$TARGET.tar.gz" -C "target/$TARGET/dist" "$BINARY"
      - uses: actions/upload-artifact@v7
        with:
          name: caf-lint-${{ matrix.target }}
          path: built

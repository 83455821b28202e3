name: caf-lint
description: Checks a library of agent skills against itself, and annotates the pull request

inputs:
  library:
    description: The library's root folder
    default: .
  changed:
    description: >-
      Report only what is new since the branch left this ref, which needs `fetch-depth: 0`. The
      default is a pull request's base branch. Give "" to report everything.
    default: ${{ github.base_ref && format('origin/{0}', github.base_ref) || '' }}
  args:
    description: More options for the check, separated by spaces, such as `--strict --baseline`
    default: ""
  package:
    description: >-
      The URL or path of a wheel, a `.tar.gz` or a plain binary of caf-lint. Without one, caf-lint is
      built from source and cached.
    default: ""
  sha256:
    description: The SHA-256 that the package must have
    default: ""
  token:
    description: A bearer token for the package's URL
    default: ""

runs:
  using: composite
  steps:
    - name: Install the package
      if: inputs.package != ''
      shell: bash
      env:
        BIN: ${{ runner.temp }}/caf-lint/bin
        CAF_LINT_PACKAGE: ${{ inputs.package }}
        CAF_LINT_SHA256: ${{ inputs.sha256 }}
        CAF_LINT_TOKEN: ${{ inputs.token }}
      run: bash "$GITHUB_ACTION_PATH/.github/action/unpack.sh"
    - name: Identify this version
      if: inputs.package == ''
      id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        digest=$(find Cargo.toml Cargo.lock src rules templates -type f | sort | xargs cat | git hash-object --stdin)
        echo "digest=$digest" >> "$GITHUB_OUTPUT"
    - name: Restore the binary
      if: inputs.package == ''
      id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/caf-lint
        key: caf-lint-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.digest }}
    - name: Build it
      if: inputs.package == '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        rustup toolchain install 1.95 --profile minimal --no-self-update
        cd "$GITHUB_ACTION_PATH"
        cargo +1.95 install --locked --path . --root "$RUNNER_TEMP/caf-lint" --target-dir "$RUNNER_TEMP/caf-lint-build"
    # Saved before the check, since a job that fails saves nothing at its end.
    - name: Save it
      if: inputs.package == '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/caf-lint
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - name: Check the library
      shell: bash
      env:
        CAF_LINT: ${{ runner.temp }}/caf-lint/bin/caf-lint
        LIBRARY: ${{ inputs.library }}
        CHANGED: ${{ inputs.changed }}
        ARGS: ${{ inputs.args }}
      run: bash "$GITHUB_ACTION_PATH/.github/action/gate.sh"

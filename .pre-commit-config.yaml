# This repository runs its own hooks from the working tree.
repos:
  - repo: local
    hooks:
      - id: caf-lint
        name: caf-lint
        entry: cargo run --quiet --locked -- check --strict
        language: system
        pass_filenames: false
        always_run: true
      - id: caf-lint-catalog
        name: caf-lint catalog
        entry: cargo run --quiet --locked -- catalog --check
        language: system
        pass_filenames: false
        always_run: true
      - id: caf-lint-registry
        name: caf-lint registry
        entry: cargo run --quiet --locked -- registry --check
        language: system
        pass_filenames: false
        always_run: true

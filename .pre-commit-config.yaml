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

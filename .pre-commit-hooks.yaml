# A change to one file, or its removal, can make another wrong, so each hook looks at the whole
# library on every commit.
- id: caf-lint
  name: caf-lint
  description: Checks a library of agent skills against itself
  entry: caf-lint check
  language: rust
  pass_filenames: false
  always_run: true
- id: caf-lint-catalog
  name: caf-lint catalog
  description: Checks that CATALOG.md is up to date
  entry: caf-lint catalog --check
  language: rust
  pass_filenames: false
  always_run: true
- id: caf-lint-registry
  name: caf-lint registry
  description: Checks that skills-registry.json is up to date
  entry: caf-lint registry --check
  language: rust
  pass_filenames: false
  always_run: true
- id: caf-lint-collapse
  name: caf-lint collapse
  description: Checks the collapsed skills against their sources
  entry: caf-lint collapse --check
  language: rust
  pass_filenames: false
  always_run: true

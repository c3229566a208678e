# The steps of CONTRIBUTING.md.
name: checks

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: checks-${{ github.ref }}
  cancel-in-progress: true

env:
  RUSTUP_TOOLCHAIN: 1.95.0
  CARGO_INCREMENTAL: 0

defaults:
  run:
    # A login shell, so that the conda environment is active.
    shell: bash -leo pipefail {0}

jobs:
  checks:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
        with:
          environment-name: checks
          create-args: --channel conda-forge python=3.10 cargo-deny=0.19.0 actionlint
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: .ci/steps/lint
      - run: cargo test --locked --workspace
      - run: .ci/steps/deny advisories
      - run: .ci/steps/python
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq && sudo apt-get install -y -qq lua-check
          for step in libraries fuzz scripts page install; do ".ci/steps/$step"; done

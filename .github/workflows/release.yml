# Pushing a tag such as v0.2.0 drafts a release and publishes the static site. A run started by hand
# only builds.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.95.0

defaults:
  run:
    shell: bash

jobs:
  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu on offer, so that the binary runs with older C libraries.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      NAME: luckwright-${{ matrix.target }}
      # So that Windows needs no Visual C++ runtime installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --locked --workspace
      - run: cargo build --locked --release
      - name: Run the main job
        run: target/release/luckwright ff6 battle --example ff6-first-fight
      - name: Pack
        run: |
          mkdir "$NAME" dist
          cp -R README.md CHANGELOG.md LICENSE-APACHE LICENSE-MIT docs "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
            cp target/release/luckwright.exe "$NAME"
            7z a "dist/$NAME.zip" "$NAME"
          else
            cp target/release/luckwright "$NAME"
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - name: Build the wheel, and try it
        run: |
          python -m pip install --constraint crates/python/requirements-dev.txt maturin pandas pytest
          maturin build --release --manifest-path crates/python/Cargo.toml --out dist
          python -m pip install dist/*.whl
          pytest --import-mode importlib crates/python/tests
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ env.NAME }}
          path: dist/*
          if-no-files-found: error

  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: cargo run --locked -p xtask -- site
      - name: Pack
        run: |
          cp LICENSE-APACHE LICENSE-MIT target/site
          (cd target && zip -qr ../luckwright-site.zip site)
      - uses: actions/upload-artifact@v7
        with:
          name: luckwright-site
          path: luckwright-site.zip
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/site

  publish-site:
    if: github.ref_type == 'tag'
    needs: [binary, site]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  draft:
    if: github.ref_type == 'tag'
    needs: [binary, site]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: luckwright-*
          path: dist
          merge-multiple: true
      - name: Draft the release
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum luckwright-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*

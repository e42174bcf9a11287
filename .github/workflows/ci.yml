# Runs the tests on each system. A tag such as `v0.2.0` also makes a release, with the programs, the extension and the workbench.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # The oldest that Cargo.toml allows.
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --locked --no-fail-fast

  program:
    if: github.ref_type == 'tag'
    strategy:
      matrix:
        include:
          # Linked statically, so that it runs on any distribution.
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      # On Windows, so that it needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes musl-tools
      - run: cargo build --locked --profile dist --target "$TARGET"
      - name: Pack it with its licences
        run: |
          mkdir packed assets
          cp LICENSE-MIT LICENSE-APACHE NOTICE.md packed
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/dist/rulec.exe" packed
            (cd packed && 7z a "../assets/rulec-$TARGET.zip" .)
          else
            cp "target/$TARGET/dist/rulec" packed
            tar -czf "assets/rulec-$TARGET.tar.gz" -C packed rulec LICENSE-MIT LICENSE-APACHE NOTICE.md
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: assets

  extension-and-workbench:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: npm --prefix editors/vscode run package
      - run: web/build
      - run: |
          mkdir assets
          cp editors/vscode/rulec.vsix assets
          cp web/dist/index.html assets/rulec-workbench.html
      - uses: actions/upload-artifact@v4
        with:
          name: extension-and-workbench
          path: assets

  release:
    needs: [test, program, extension-and-workbench]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: assets
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" assets/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

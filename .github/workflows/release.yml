# Builds docoracle for each platform. For a tag, it drafts a release whose files are named as the plugins' artifacts are.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x86_64, runner: ubuntu-24.04 }
          - { platform: linux-aarch_64, runner: ubuntu-24.04-arm }
          - { platform: osx-x86_64, runner: macos-15-intel }
          - { platform: osx-aarch_64, runner: macos-15 }
          - { platform: windows-x86_64, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    env:
      PLATFORM: ${{ matrix.platform }}
    steps:
      # Grammars and Java sources are built into the program as they are.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 21
      - if: runner.os == 'Linux'
        run: make static
      - if: runner.os != 'Linux'
        run: cargo build --release --locked
      - name: Try it, and name it
        run: |
          program=target/release/docoracle
          case $RUNNER_OS in
            Linux) program=target/static/docoracle ;;
            Windows) program=$program.exe ;;
          esac
          "$program" compile corpus/example --models off
          # A build that could not fetch ASM only warns.
          { "$program" doctor || true; } | grep '^ok  *asm'
          version=$("$program" --version | cut -d' ' -f2)
          test "$GITHUB_REF_TYPE" != tag || test "$GITHUB_REF_NAME" = "v$version"
          mkdir out
          cp "$program" "out/docoracle-$version-$PLATFORM.exe"
      - name: Gather the licences
        if: matrix.platform == 'linux-x86_64'
        run: |
          python3 scripts/licences.py Cargo.toml > out/licences-crates.txt
          python3 scripts/licences.py --asm harness/pom.xml > out/licences-asm.txt
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: out

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- *.exe > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "$GITHUB_REF_NAME" --notes "" ./*

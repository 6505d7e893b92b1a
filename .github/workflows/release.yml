name: Release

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
          - { os: windows-latest, rust: x86_64-pc-windows-msvc, code: win32-x64, program: manicule.exe }
          - { os: windows-latest, rust: aarch64-pc-windows-msvc, code: win32-arm64, program: manicule.exe }
          - { os: macos-latest, rust: aarch64-apple-darwin, code: darwin-arm64, program: manicule }
          - { os: macos-latest, rust: x86_64-apple-darwin, code: darwin-x64, program: manicule }
          - { os: ubuntu-22.04, rust: x86_64-unknown-linux-gnu, code: linux-x64, program: manicule }
          - { os: ubuntu-22.04-arm, rust: aarch64-unknown-linux-gnu, code: linux-arm64, program: manicule }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      BUILT: target/${{ matrix.rust }}/release
      # Users have no Visual C++ runtime.
      RUSTFLAGS: ${{ startsWith(matrix.os, 'windows') && '-C target-feature=+crt-static' || '' }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup target add ${{ matrix.rust }}
      - run: cargo build --release --locked --target ${{ matrix.rust }}
      - run: npm ci && node package.mjs "../../$BUILT/${{ matrix.program }}" ${{ matrix.code }}
        working-directory: editors/vscode
      - run: |
          mkdir out
          mv editors/vscode/*.vsix out/
          cp "$BUILT/${{ matrix.program }}" .
          tar -czf "out/manicule-${{ matrix.code }}.tar.gz" ${{ matrix.program }} README.md LICENSE-* docs examples
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.code }}
          path: out

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}

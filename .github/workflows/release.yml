name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-22.04, platform: linux-x64 }
          - { runner: ubuntu-22.04-arm, platform: linux-arm64 }
          - { runner: macos-15, platform: darwin-arm64 }
          - { runner: macos-15-intel, platform: darwin-x64 }
          - { runner: windows-2022, platform: win32-x64 }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: rustup update stable
      - run: cargo test --locked --lib
      - run: npm ci && npm run package
        working-directory: editors/vscode
      - name: Collect the binary, the extension and the wheel
        env:
          PLATFORM: ${{ matrix.platform }}
        run: |
          mkdir release
          cd editors/vscode/dist
          mv ./*.vsix ../../../release
          rm extension.js
          tar -czf "../../../release/acress-$PLATFORM.tar.gz" ./*
          cd ../../..
          pipx run maturin build --release --out release
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: release

  publish:
    needs: build
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}

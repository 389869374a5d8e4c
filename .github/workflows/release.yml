# Builds the wheels, the binaries and the app. docs/programs.md describes it.
name: release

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
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: stable
          manylinux: "2_28"
          args: --out wheels
      - name: Install the wheel, and solve a photo with it
        run: |
          python -m pip install --no-index --find-links wheels cagescan
          cagescan solve fixtures/photos/newspaper.jpg -o solved.png
      - name: Pack the wheel's binary with the licences
        run: |
          python -m zipfile --extract wheels/*.whl unpacked
          mkdir "cagescan-$TARGET" archives
          cp unpacked/*.data/scripts/cagescan* README.md LICENSE-* src/base/inter-OFL.txt "cagescan-$TARGET"
          chmod +x "cagescan-$TARGET"/cagescan*
          if [ "$RUNNER_OS" = Windows ]; then
            python -m zipfile --create "archives/cagescan-$TARGET.zip" "cagescan-$TARGET"
          else
            tar -czf "archives/cagescan-$TARGET.tar.gz" "cagescan-$TARGET"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: cagescan-${{ matrix.target }}
          path: |
            wheels/*
            archives/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: cagescan-*
          merge-multiple: true
      - name: Attach them to a draft of the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes wheels/* archives/*

  app:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown
      - run: scripts/build-web
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/web

  pages:
    needs: app
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
